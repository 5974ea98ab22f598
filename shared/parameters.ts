import { z } from 'zod'
import { mapping, type Mapping, type Value } from './value.ts'

export const parameterType = z.enum([
  'boolean',
  'integer',
  'float',
  'string',
  'text',
  'password',
  'secrettext',
  'file',
  'secretfile',
  'list',
  'map',
  'secretmap',
  'json',
  'structure',
  'option',
  'variant',
  'group',
  'selection_group',
])
export type ParameterType = z.infer<typeof parameterType>

export type VariantSource = { strict: boolean } & (
  | { type: 'inline'; values: string[] }
  | { type: 'config'; name: string }
  | { type: 'builtin'; name: string; args: Value }
)

/** The definition of one field of a form. Every kind of bundle describes its forms this way. */
export interface Parameter {
  name: string
  type: ParameterType
  displayName: string
  description: string
  required: boolean
  /** For a file, its content. For a selection group, the name of the chosen group. Null without a default. */
  default: Value
  /** Object states in which the operator may not change it. */
  readOnly?: 'any' | string[]
  /** The only object states in which the operator may change it. */
  writable?: 'any' | string[]
  /** A config host group may override it. */
  groupCustomization: boolean
  uiOptions?: Mapping
  min?: number
  max?: number
  /** A Python regular expression, searched for anywhere in the value. */
  pattern?: string
  /** The bundle asks that the value is never read as a template. */
  unsafe?: boolean
  options?: { label: string; value: Value }[]
  source?: VariantSource
  /** The named rules of a `structure`, starting at `root`. */
  yspec?: Mapping
  subs?: Parameter[]
  /** Present on a group that has a switch: its first position. */
  activeByDefault?: boolean
}

/** The values of a form, nested by group, and the switch of each activatable group by its path (`group/subgroup`). */
export const formValues = z.strictObject({ values: mapping, active: z.record(z.string(), z.boolean()) })
export type FormValues = z.infer<typeof formValues>
