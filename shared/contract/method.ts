import { z } from 'zod'
import type { ChangeEvent } from '../events.ts'

/** The least role that may call a method. */
export type Access = 'anyone' | 'viewer' | 'operator' | 'admin'

export interface Method<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> {
  /** One line for `windlass api --list`. */
  about: string
  input: Input
  output: Output
  access: Access
  /** A command may change the estate; a query never does. */
  type: 'query' | 'command'
  /** A finer event that also outdates a query's answer. It is matched on the input's `runId` or `jobId`, if it has one. */
  follows?: Exclude<ChangeEvent['topic'], 'estate'>
}

type Definition<Input extends z.ZodType, Output extends z.ZodType> = Omit<Method<Input, Output>, 'type' | 'access'> & {
  access?: Access
}

export function query<Input extends z.ZodType, Output extends z.ZodType>(
  definition: Definition<Input, Output>,
): Method<Input, Output> {
  return { type: 'query', access: 'viewer', ...definition }
}

export function command<Input extends z.ZodType, Output extends z.ZodType>(
  definition: Definition<Input, Output>,
): Method<Input, Output> {
  return { type: 'command', access: 'operator', ...definition }
}

/** The input of a method that takes nothing, and the output of one that returns nothing. */
export const nothing = z.strictObject({})
