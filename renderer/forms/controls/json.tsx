import type { ReactNode } from 'react'
import { unfinished, unfinishedIn } from '../../../shared/parameters.ts'
import { messageOf } from '../../../shared/problem.ts'
import { formatJson, parseJson } from '../../../shared/value-text.ts'
import type { Value } from '../../../shared/value.ts'
import { CodeEditor } from '../../ui/code-editor.tsx'
import { EDITOR_HEIGHT, NOT_SET, textOf, type ControlProps } from './control.ts'
import { useTypedText } from './use-typed-text.ts'

function format(value: Value): string {
  const input = unfinishedIn(value)
  return input ? textOf(input.draft) : formatJson(value)
}

function parse(text: string): Value {
  try {
    return parseJson(text)
  } catch (error) {
    return unfinished(`This is not valid JSON. ${messageOf(error)}`, text)
  }
}

export function JsonControl({ label, value, onChange, disabled, invalid }: ControlProps): ReactNode {
  const [text, setText] = useTypedText(value, onChange, format, parse)
  return (
    <CodeEditor
      label={label}
      language="json"
      value={text}
      placeholder={NOT_SET}
      maxHeight={EDITOR_HEIGHT}
      invalid={invalid}
      onChange={disabled ? undefined : setText}
    />
  )
}
