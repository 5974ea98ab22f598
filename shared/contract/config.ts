import { z } from 'zod'
import { id } from '../model.ts'
import { formDescription } from '../parameters.ts'
import { value } from '../value.ts'

const revisionNumber = z.int().positive()

export const revisionSummary = z.object({
  number: revisionNumber,
  message: z.string(),
  author: z.string().nullable(),
  createdAt: z.int(),
})
export type RevisionSummary = z.infer<typeof revisionSummary>

/** Without a difference nothing is saved, and `revision` is the one that was current already. */
export const saveResult = z.object({ revision: z.int(), changed: z.boolean() })
export type SaveResult = z.infer<typeof saveResult>

export const configView = formDescription.extend({
  /** 0 for an object without a configuration. */
  revision: z.int(),
  /** Set for a duplicate host: the configuration is its original's, and only there can it be changed. */
  originalId: id.nullable(),
})
export type ConfigView = z.infer<typeof configView>

/** A side is absent where that revision lacks the parameter. A secret is a placeholder on both sides. */
export const valueDifference = z.object({ path: z.string(), before: value.optional(), after: value.optional() })
export type ValueDifference = z.infer<typeof valueDifference>

export const configMethods = {}
