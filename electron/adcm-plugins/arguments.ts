import { z } from 'zod'
import { keyText, numberOf, type Value } from '../../shared/value.ts'

// Before ansible-core 2.19 most templates give text, and since then they keep their type, so both forms are read.

function isNumber(given: unknown): boolean {
  return given !== undefined && numberOf(given as Value) !== undefined
}

export const text = z.preprocess((given) => (isNumber(given) ? keyText(given as Value) : given), z.string())

export const filledText = text.refine((given) => given !== '', 'It is empty.')

export const flag = z.preprocess(
  (given) => (typeof given === 'boolean' || isNumber(given) ? keyText(given as Value) : given),
  z.stringbool({
    truthy: ['true', 't', 'yes', 'y', 'on', '1', '1.0'],
    falsy: ['false', 'f', 'no', 'n', 'off', '0', '0.0'],
    error: ({ input }) => (input === undefined ? undefined : 'It must be true or false.'),
  }),
)

export const identifier = text.pipe(z.string().regex(/^\s*\d+\s*$/, 'It must be a whole number.')).transform(Number)

/** It has come through `parseJson`, so it needs no second look. */
export const anyValue = z.custom<Value>()

export const hostChoice = z
  .strictObject({ fqdn: text.nullish(), host_id: identifier.nullish() })
  .refine(({ fqdn, host_id }) => fqdn || host_id, 'Give "fqdn" or "host_id".')
export type HostChoice = z.infer<typeof hostChoice>
