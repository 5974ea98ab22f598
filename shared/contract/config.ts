import { z } from 'zod'
import { id } from '../model.ts'
import { formDescription, formValues, valueChange } from '../parameters.ts'
import { value } from '../schemas.ts'
import { command, query } from './method.ts'

const revisionNumber = z.int().positive()
const message = z.string().trim().max(1000).default('')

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

export const configMethods = {
  'config.get': query({
    about: "An object's parameters and current values, with secrets masked",
    input: z.strictObject({ objectId: id }),
    output: configView,
  }),
  'config.save': command({
    about: 'Check a whole configuration and save it as a new revision; omitted values stay as they are',
    input: z.strictObject({ objectId: id, basedOn: z.int().min(0), values: formValues, message }),
    output: saveResult,
  }),
  'config.set': command({
    about: 'Change some values of a configuration',
    input: z.strictObject({ objectId: id, changes: z.array(valueChange).min(1), message }),
    output: saveResult,
  }),
  'config.history': query({
    about: 'The revisions of a configuration, newest first',
    input: z.strictObject({ objectId: id }),
    output: z.array(revisionSummary),
  }),
  'config.diff': query({
    about: 'The values that differ between two revisions',
    input: z.strictObject({ objectId: id, from: revisionNumber, to: revisionNumber }),
    output: z.array(valueDifference),
  }),
  'config.restore': command({
    about: "Save an earlier revision's values as a new revision",
    input: z.strictObject({ objectId: id, revision: revisionNumber, basedOn: revisionNumber.optional(), message }),
    output: saveResult,
  }),
}
