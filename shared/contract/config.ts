import { z } from 'zod'
import { id } from '../model.ts'
import { formDescription, formValues, valueChange } from '../parameters.ts'
import { value } from '../schemas.ts'
import { command, query } from './method.ts'

const revisionNumber = z.int().positive()
const message = z.string().trim().max(1000).default('')

/** An object, or one of its config host groups. */
/** `plugin` names one of a cluster's enabled Fuel plugins, whose settings are then meant. */
const address = z.strictObject({ objectId: id, groupId: id.optional(), plugin: z.string().optional() })
export type ConfigAddress = z.infer<typeof address>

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
  /** For a config host group: the paths that are its own, and the owner's values. */
  overrides: z.object({ own: z.array(z.string()), inherited: formValues }).optional(),
})
export type ConfigView = z.infer<typeof configView>

/** A side is absent where that revision lacks the parameter. A secret is a placeholder on both sides. */
export const valueDifference = z.object({ path: z.string(), before: value.optional(), after: value.optional() })
export type ValueDifference = z.infer<typeof valueDifference>

export const configMethods = {
  'config.get': query({
    about: "An object's parameters and current values, with secrets masked",
    input: address,
    output: configView,
  }),
  'config.save': command({
    about: 'Check a whole configuration and save it as a new revision; omitted values stay as they are',
    input: address.extend({
      basedOn: z.int().min(0),
      values: formValues,
      /** For a group: all the paths that it is to override. */
      own: z.array(z.string()).optional(),
      message,
    }),
    output: saveResult,
  }),
  'config.set': command({
    about: "Change some values of a configuration; in a config host group they become the group's own",
    input: address.extend({ changes: z.array(valueChange).min(1), message }),
    output: saveResult,
  }),
  'config.follow': command({
    about: "Drop some of a config host group's overrides, so that they follow its owner again",
    input: address.omit({ plugin: true }).extend({ groupId: id, paths: z.array(z.string()).min(1), message }),
    output: saveResult,
  }),
  'config.history': query({
    about: 'The revisions of a configuration, newest first',
    input: address,
    output: z.array(revisionSummary),
  }),
  'config.diff': query({
    about: 'The values that differ between two revisions',
    input: address.extend({ from: revisionNumber, to: revisionNumber }),
    output: z.array(valueDifference),
  }),
  'config.restore': command({
    about: "Save an earlier revision's values as a new revision",
    input: address.extend({ revision: revisionNumber, basedOn: revisionNumber.optional(), message }),
    output: saveResult,
  }),
}
