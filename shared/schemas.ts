import { z } from 'zod'
import type { Problem } from './problem.ts'
import type { Mapping, Value } from './value.ts'

// Kept apart from their types, so that a command which stores nothing starts without loading zod.

export const problem = z.object({
  message: z.string(),
  remedy: z.string().optional(),
  file: z.string().optional(),
  line: z.int().optional(),
  field: z.string().optional(),
}) satisfies z.ZodType<Problem>

export const value: z.ZodType<Value, Value> = z.json()
export const mapping: z.ZodType<Mapping, Mapping> = z.record(z.string(), value)
