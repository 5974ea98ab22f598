import { Radio, Stack } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { DefaultsConflict } from '../../shared/contract/tdp-variables.ts'
import { counted } from '../../shared/words.ts'
import { call, useApi } from '../ui/api.ts'
import { Notice } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { notifyDone } from '../ui/notify.tsx'
import { ChangeList } from './change-list.tsx'

interface ConflictChoiceProps {
  conflict: DefaultsConflict
  side: string
  onChoose: (side: string) => void
}

function ConflictChoice({
  conflict: { file, key, former, yours, newer },
  side,
  onChoose,
}: ConflictChoiceProps): ReactNode {
  return (
    <Radio.Group
      label={`${key} in ${file}`}
      description={`The default was ${former ?? 'absent'}.`}
      value={side}
      onChange={onChoose}
    >
      <Stack gap={4} mt={4} style={{ overflowWrap: 'anywhere' }}>
        <Radio value="yours" label={`Keep mine: ${yours ?? 'absent'}`} />
        <Radio value="newer" label={`Take the new default: ${newer ?? 'absent'}`} />
      </Stack>
    </Radio.Group>
  )
}

export function UpdateDialog({ clusterId, onClose }: { clusterId: number; onClose: () => void }): ReactNode {
  const preview = useApi('variables.previewUpdate', { clusterId })
  const [sides, setSides] = useState<Record<string, string>>({})

  async function submit(): Promise<void> {
    const takeNewer = Object.keys(sides).filter((id) => sides[id] === 'newer')
    const { changes } = await call('variables.update', { clusterId, takeNewer })
    notifyDone(`The defaults are merged: ${counted(changes.length, 'file')} changed.`)
  }

  return (
    <FormDialog
      title="Merge newer defaults"
      submitLabel="Merge"
      size={680}
      disabled={!preview.data}
      onSubmit={submit}
      onClose={onClose}
    >
      <div>What the collections changed in their defaults is brought in. Your edits and comments stay.</div>
      <Loaded query={preview}>
        {({ changes, conflicts }) => (
          <>
            {conflicts.length > 0 && (
              <Notice
                tone="warning"
                title={`You and the defaults both changed ${counted(conflicts.length, 'value')}.`}
              />
            )}
            {conflicts.map((conflict) => (
              <ConflictChoice
                key={conflict.id}
                conflict={conflict}
                side={sides[conflict.id] ?? 'yours'}
                onChoose={(side) => setSides({ ...sides, [conflict.id]: side })}
              />
            ))}
            {(changes.length > 0 || conflicts.length === 0) && <ChangeList changes={changes} />}
          </>
        )}
      </Loaded>
    </FormDialog>
  )
}
