import { z } from 'zod'
import { mapping, value } from './schemas.ts'
import { isMapping, type Mapping, type Value } from './value.ts'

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

/** A parameter as one object's form shows it now. Secrets in its default are masked. */
export interface FormParameter extends Parameter {
  /** The object's state forbids changing it. On a group, this concerns only the switch. */
  frozen?: boolean
  /** What a variant offers. */
  candidates?: string[]
  subs?: FormParameter[]
}

/** All that a page needs to show a form. Secrets in `values` are masked. */
export const formDescription = z.object({ parameters: z.array(z.custom<FormParameter>()), values: formValues })
export type FormDescription = z.infer<typeof formDescription>

export function isGroup({ type }: Parameter): boolean {
  return type === 'group' || type === 'selection_group'
}

export function hasSwitch(parameter: Parameter): boolean {
  return parameter.activeByDefault !== undefined
}

export function isSecret({ type }: Parameter): boolean {
  return type === 'password' || type === 'secrettext' || type === 'secretfile' || type === 'secretmap'
}

/** Whether a value fails to satisfy `required`. An empty list or mapping is a real value of `json` and `structure`. */
export function isEmpty({ type }: Parameter, subject: Value): boolean {
  if (subject === null) return true
  if (type === 'json' || type === 'structure') return false
  return subject === '' || (typeof subject === 'object' && Object.keys(subject).length === 0)
}

/**
 * Stands in for a secret outside the main process. Sent back, it means "keep the stored one" or "take the default".
 * In a `secretmap` each value has its own, which names the key that it came from, so a key can be renamed.
 */
const secretPlaceholder = z.strictObject({ __secret: z.enum(['stored', 'default']), key: z.string().optional() })
export type SecretPlaceholder = z.infer<typeof secretPlaceholder>

export function placeholderIn(subject: Value): SecretPlaceholder | undefined {
  return isMapping(subject) ? secretPlaceholder.safeParse(subject).data : undefined
}

/** A new value for one path. A group with a switch takes a boolean, and a selection group the name of its choice. */
export const valueChange = z.strictObject({ key: z.string().min(1), value })
export type ValueChange = z.infer<typeof valueChange>

/** What happens to a value when its parameter changes. `lost` means that an operator had set it. */
export interface ValueFate {
  path: string
  fate: 'added' | 'new-default' | 'invalid' | 'reset' | 'removed'
  lost: boolean
  message: string
}

/** Input that is not a value yet, such as JSON with a bracket missing. It is held as typed, and refused if submitted. */
const unfinishedInput = z.strictObject({ __unfinished: z.string(), draft: value })

export function unfinished(reason: string, draft: Value): Value {
  return { __unfinished: reason, draft }
}

export function unfinishedIn(subject: Value): z.infer<typeof unfinishedInput> | undefined {
  return isMapping(subject) && '__unfinished' in subject ? unfinishedInput.safeParse(subject).data : undefined
}
