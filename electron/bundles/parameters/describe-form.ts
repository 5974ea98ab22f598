import { nest, storedFields, valueOf } from '../../../shared/form-fields.ts'
import type { FormDescription, FormParameter, Parameter } from '../../../shared/parameters.ts'
import { isFrozen, type Form } from './edit-form.ts'
import { maskSecret } from './secrets.ts'

/** A form as it may leave the main process. */
export function describeForm({ parameters, stored, candidates, state }: Form): FormDescription {
  const describe = (parameter: Parameter): FormParameter => ({
    ...parameter,
    default: maskSecret(parameter, parameter.default, 'default'),
    ...(isFrozen(parameter, state) && { frozen: true }),
    ...(parameter.source && { candidates: candidates(parameter.source, stored) }),
    ...(parameter.subs && { subs: parameter.subs.map(describe) }),
  })
  const masked = storedFields(parameters, stored).map(
    (field) => [field.path, maskSecret(field.parameter, valueOf(field, stored), 'stored')] as const,
  )
  return { parameters: parameters.map(describe), values: nest(parameters, new Map(masked)) }
}
