import { Autocomplete } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { variableFileName } from '../../shared/contract/tdp-variables.ts'
import { FormDialog } from '../ui/form-dialog.tsx'

interface NewFileDialogProps {
  suggestions: string[]
  onChoose: (file: string) => Promise<void>
  onClose: () => void
}

export function NewFileDialog({ suggestions, onChoose, onClose }: NewFileDialogProps): ReactNode {
  const [file, setFile] = useState('')
  return (
    <FormDialog
      title="New variable file"
      submitLabel="Open in the editor"
      disabled={!variableFileName.safeParse(file).success}
      onSubmit={() => onChoose(file)}
      onClose={onClose}
    >
      <Autocomplete
        data-autofocus
        label="File"
        description="SERVICE/SERVICE_COMPONENT.yml overrides SERVICE/SERVICE.yml for that component."
        data={suggestions}
        value={file}
        onChange={setFile}
      />
    </FormDialog>
  )
}
