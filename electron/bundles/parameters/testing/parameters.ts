import type { Parameter, ParameterType } from '../../../../shared/parameters.ts'

/** An optional parameter without a default, unless `rest` says otherwise. */
export function parameter(name: string, type: ParameterType, rest: Partial<Parameter> = {}): Parameter {
  const plain = { displayName: name, description: '', required: false, default: null, groupCustomization: false }
  return { name, type, ...plain, ...rest }
}
