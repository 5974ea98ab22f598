import type { FormParameter } from '../../../shared/parameters.ts'
import type { Value } from '../../../shared/value.ts'

export interface ControlProps {
  /** The accessible name. */
  label: string
  value: Value
  onChange: (value: Value) => void
  disabled?: boolean
  invalid?: boolean
}

export interface ParameterControlProps extends ControlProps {
  parameter: FormParameter
}

export const MONO = { input: 'mono' }
export const NOT_SET = 'Not set'
export const EDITOR_HEIGHT = 260

export function textOf(value: Value): string {
  return typeof value === 'string' ? value : ''
}
