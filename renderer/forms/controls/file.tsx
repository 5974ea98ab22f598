import { Button, FileButton } from '@mantine/core'
import { IconFileUpload } from '@tabler/icons-react'
import { type ReactNode, useRef } from 'react'
import { Refusal } from '../../../shared/problem.ts'
import { CodeEditor } from '../../ui/code-editor.tsx'
import { notifyFailure } from '../../ui/notify.tsx'
import { EDITOR_HEIGHT, textOf, type ControlProps } from './control.ts'
import classes from './controls.module.css'
import { TextControl } from './scalars.tsx'

const MOST_MEGABYTES = 10

async function readText(file: File): Promise<string> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Refusal('invalid', `${file.name} is over ${MOST_MEGABYTES} MB.`)
  const bytes = await file.arrayBuffer()
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new Refusal('invalid', `${file.name} is not UTF-8 text, which is all that a file parameter can hold.`)
  }
}

export function FileControl({ secret, ...props }: ControlProps & { secret?: boolean }): ReactNode {
  const { label, value, onChange, disabled, invalid } = props
  const forgetChoice = useRef<() => void>(null)

  function load(file: File | null): void {
    if (file) readText(file).then(onChange, notifyFailure)
    forgetChoice.current?.()
  }

  return (
    <div className={classes.stack}>
      {secret ? (
        <TextControl {...props} lines={2} />
      ) : (
        <CodeEditor
          label={label}
          value={textOf(value)}
          placeholder="Paste the content, or load a file"
          maxHeight={EDITOR_HEIGHT}
          invalid={invalid}
          onChange={disabled ? undefined : onChange}
        />
      )}
      <div>
        <FileButton resetRef={forgetChoice} onChange={load}>
          {(button) => (
            <Button
              {...button}
              variant="default"
              aria-label={`Load a file into ${label}`}
              leftSection={<IconFileUpload size={14} />}
              disabled={disabled}
            >
              Load a file…
            </Button>
          )}
        </FileButton>
      </div>
    </div>
  )
}
