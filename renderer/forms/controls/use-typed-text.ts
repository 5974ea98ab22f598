import { useState } from 'react'
import { sameValue, type Value } from '../../../shared/value.ts'

/** The text of a value, left as the operator typed it (`1.50`, their own indentation) while it means that value. */
export function useTypedText(
  value: Value,
  onChange: (value: Value) => void,
  format: (value: Value) => string,
  parse: (text: string) => Value,
): [text: string, type: (text: string) => void] {
  const [typed, setTyped] = useState<{ text: string; value: Value }>()
  function type(text: string): void {
    const parsed = text.trim() === '' ? null : parse(text)
    setTyped({ text, value: parsed })
    onChange(parsed)
  }
  if (typed && sameValue(typed.value, value, true)) return [typed.text, type]
  return [value === null ? '' : format(value), type]
}
