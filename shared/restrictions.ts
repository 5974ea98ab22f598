import type { FlatValues } from './form-fields.ts'
import type { FormParameter, Parameter } from './parameters.ts'
import { sameValue, type Value } from './value.ts'

export type Condition =
  | { type: 'literal'; value: Value }
  | { type: 'setting'; name: string }
  /** A fact of OpenStack, such as its network provider, which no cluster here has. */
  | { type: 'unknown' }
  | { type: 'not'; operand: Condition }
  | { type: 'and' | 'or' | '==' | '!=' | 'in'; left: Condition; right: Condition }

/** While its condition holds, a setting is hidden or disabled, or only carries the message. */
export interface Restriction {
  condition: Condition
  action: 'hide' | 'disable' | 'none'
  message: string
}

export interface Restrictable extends Parameter {
  restrictions?: Restriction[]
}

function truthOf(subject: Value | undefined): boolean | undefined {
  return subject === undefined ? undefined : Boolean(subject)
}

/** Undefined where the answer hangs on something unknown. */
function evaluate(condition: Condition, values: FlatValues): Value | undefined {
  if (condition.type === 'literal') return condition.value
  if (condition.type === 'setting') return values.get(condition.name)
  if (condition.type === 'unknown') return undefined
  if (condition.type === 'not') {
    const operand = evaluate(condition.operand, values)
    return operand === undefined ? undefined : !operand
  }
  const [left, right] = [evaluate(condition.left, values), evaluate(condition.right, values)]
  const sides = [truthOf(left), truthOf(right)]
  if (condition.type === 'and' && sides.includes(false)) return false
  if (condition.type === 'or' && sides.includes(true)) return true
  if (left === undefined || right === undefined) return undefined
  if (condition.type === 'and' || condition.type === 'or') return condition.type === 'and'
  if (condition.type === 'in') return Array.isArray(right) && right.some((item) => sameValue(item, left))
  return sameValue(left, right) === (condition.type === '==')
}

function inForce({ restrictions = [] }: Restrictable, values: FlatValues): Restriction[] {
  return restrictions.filter(({ condition }) => truthOf(evaluate(condition, values)))
}

/** The restriction that keeps the operator from changing a setting at these values, if there is one. */
export function barrierTo(parameter: Restrictable, values: FlatValues): Restriction | undefined {
  return inForce(parameter, values).find(({ action }) => action !== 'none')
}

/** A parameter as a form shows it at these values. */
export function restricted(parameter: FormParameter, values: FlatValues): FormParameter {
  const holding = inForce(parameter, values)
  if (holding.length === 0) return parameter
  return {
    ...parameter,
    ...(barrierTo(parameter, values) && { frozen: true, required: false }),
    ...(holding.some(({ action }) => action === 'hide') && { uiOptions: { invisible: true } }),
    description: [parameter.description, ...holding.map(({ message }) => message)].filter(Boolean).join(' '),
  }
}
