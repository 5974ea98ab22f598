import { defaultOf, valueOf, type Field, type FlatValues } from '../../../shared/form-fields.ts'
import { isSecret, placeholderIn, type Parameter, type SecretPlaceholder } from '../../../shared/parameters.ts'
import { entriesOf, isMapping, keyText, mappingOf, type Value } from '../../../shared/value.ts'

export function maskSecret(parameter: Parameter, subject: Value, origin: SecretPlaceholder['__secret']): Value {
  if (!isSecret(parameter) || subject === null || subject === '') return subject
  if (!isMapping(subject)) return { __secret: origin }
  return mappingOf(entriesOf(subject).map(([key]) => [key, { __secret: origin, key: keyText(key) }]))
}

/** Puts back what placeholders stand for. One that stands for nothing becomes null, which the checks then name. */
export function unmaskSecret(field: Field, submitted: Value, stored: FlatValues): Value {
  if (!isSecret(field.parameter)) return submitted
  const reveal = (item: Value): Value => {
    const placeholder = placeholderIn(item)
    if (!placeholder) return item
    const whole = placeholder.__secret === 'stored' ? valueOf(field, stored) : defaultOf(field.parameter)
    if (placeholder.key === undefined) return whole
    const entries = isMapping(whole) ? entriesOf(whole) : []
    return entries.find(([key]) => keyText(key) === placeholder.key)?.[1] ?? null
  }
  if (placeholderIn(submitted) || !isMapping(submitted)) return reveal(submitted)
  return mappingOf(entriesOf(submitted).map(([key, item]) => [key, reveal(item)]))
}
