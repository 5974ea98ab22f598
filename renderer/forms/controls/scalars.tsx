import { Checkbox, PasswordInput, Switch, Textarea, TextInput } from '@mantine/core'
import type { ChangeEvent, ReactNode } from 'react'
import { placeholderIn } from '../../../shared/parameters.ts'
import { parseNumber } from '../../../shared/value-text.ts'
import { keyText, type Value } from '../../../shared/value.ts'
import { MONO, NOT_SET, textOf, type ControlProps } from './control.ts'
import { useTypedText } from './use-typed-text.ts'

function placeholderFor(value: Value): string | undefined {
  const secret = placeholderIn(value)
  if (!secret) return value === null ? NOT_SET : undefined
  return `${secret.__secret === 'stored' ? 'Set and hidden' : 'The default, hidden'}. Type to replace it.`
}

/** `lines` asks for a text area. A value with line breaks gets one anyway, since a one-line input would drop them. */
export function TextControl(props: ControlProps & { lines?: number; secret?: boolean }): ReactNode {
  const { label, value, onChange, disabled, invalid, lines, secret } = props
  const common = {
    'aria-label': label,
    value: textOf(value),
    placeholder: placeholderFor(value),
    disabled,
    error: invalid,
    spellCheck: false,
    classNames: MONO,
    flex: 1,
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => onChange(event.currentTarget.value),
  }
  if (lines || textOf(value).includes('\n')) return <Textarea {...common} autosize minRows={lines} maxRows={14} />
  return secret ? <PasswordInput {...common} autoComplete="off" /> : <TextInput {...common} />
}

/** Text that is no number is passed on as text, and refused at the field when it is submitted. */
export function NumberControl(props: ControlProps & { type: 'integer' | 'float' }): ReactNode {
  const { label, value, onChange, disabled, invalid, type } = props
  const [text, setText] = useTypedText(value, onChange, keyText, (typed) => parseNumber(typed, type) ?? typed)
  return (
    <TextInput
      aria-label={label}
      inputMode={type === 'integer' ? 'numeric' : 'decimal'}
      maw={200}
      classNames={MONO}
      placeholder={NOT_SET}
      value={text}
      disabled={disabled}
      error={invalid || typeof value === 'string'}
      onChange={(event) => setText(event.currentTarget.value)}
    />
  )
}

export function BooleanControl({ label, value, onChange, disabled, invalid }: ControlProps): ReactNode {
  return (
    <Checkbox
      aria-label={label}
      label={value === null ? NOT_SET : value ? 'Yes' : 'No'}
      py={7}
      checked={value === true}
      indeterminate={value === null}
      disabled={disabled}
      error={invalid}
      onChange={() => onChange(value !== true)}
    />
  )
}

export function SwitchControl({ label, value, onChange, disabled }: ControlProps): ReactNode {
  return (
    <Switch
      aria-label={label}
      label={value ? 'On' : 'Off'}
      py={7}
      checked={value === true}
      disabled={disabled}
      onChange={() => onChange(!value)}
    />
  )
}
