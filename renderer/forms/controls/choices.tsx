import { Autocomplete, Select } from '@mantine/core'
import type { ReactNode } from 'react'
import { keyText, sameValue, type Value } from '../../../shared/value.ts'
import { MONO, NOT_SET, textOf, type ControlProps, type ParameterControlProps } from './control.ts'

const MOST_SHOWN = 200

interface ChoiceProps extends ControlProps {
  options: readonly { label: string; value: Value }[]
}

export function ChoiceControl({ label, value, onChange, disabled, invalid, options }: ChoiceProps): ReactNode {
  const chosen = options.findIndex((option) => sameValue(option.value, value))
  const data = options.map((option, index) => ({ label: option.label, value: String(index), disabled: false }))
  if (chosen < 0 && value !== null) data.push({ label: `${keyText(value)} (not offered)`, value: '-1', disabled: true })
  return (
    <Select
      aria-label={label}
      data={data}
      value={value === null ? null : String(chosen)}
      placeholder={NOT_SET}
      searchable={options.length > 8}
      limit={MOST_SHOWN}
      allowDeselect={false}
      nothingFoundMessage="Nothing to choose from"
      disabled={disabled}
      error={invalid}
      onChange={(index) => index !== null && onChange(options[Number(index)]!.value)}
    />
  )
}

export function VariantControl({ parameter, ...props }: ParameterControlProps): ReactNode {
  const candidates = [...new Set(parameter.candidates)]
  if (parameter.source?.strict) {
    return <ChoiceControl {...props} options={candidates.map((name) => ({ label: name, value: name }))} />
  }
  return (
    <Autocomplete
      aria-label={props.label}
      data={candidates}
      limit={MOST_SHOWN}
      classNames={MONO}
      placeholder="Choose or type a value"
      value={textOf(props.value)}
      disabled={props.disabled}
      error={props.invalid}
      onChange={props.onChange}
    />
  )
}
