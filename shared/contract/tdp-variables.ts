import { z } from 'zod'
import { id } from '../model.ts'
import { problem } from '../schemas.ts'
import { revisionSummary, saveResult } from './config.ts'
import { command, query } from './method.ts'

export const variableFileName = z
  .string()
  .regex(/^\w[\w.-]{0,99}\/\w[\w.-]{0,99}\.yml$/, 'Name it SERVICE/SERVICE.yml or SERVICE/SERVICE_COMPONENT.yml.')

const ofCluster = z.strictObject({ clusterId: id })
const ofFile = ofCluster.extend({ file: variableFileName })
const message = z.string().trim().max(1000).default('')
const revision = z.int().positive()
const basedOn = z.int().min(0).optional()
const path = z.string().min(1)

const variableFileList = z.object({
  files: z.array(z.object({ file: z.string(), revision, removed: z.boolean() })),
  /** The files of components that have none yet. */
  suggestions: z.array(z.string()),
  /** The collections' defaults have changed since they were last merged in. */
  hasNewerDefaults: z.boolean(),
})
export type VariableFileList = z.infer<typeof variableFileList>

const fileText = z.object({
  /** 0 for a file that has never been saved. */
  revision: z.int(),
  /** Null while there is no such file. */
  text: z.string().nullable(),
})
export type FileText = z.infer<typeof fileText>

/** `key` joins nested keys with " › ". `value` is JSON, with its templates unexpanded. */
const effectiveValue = z.object({
  key: z.string(),
  value: z.string(),
  file: z.string(),
  overrides: z.array(z.string()),
})
export type EffectiveValue = z.infer<typeof effectiveValue>

const fileChange = z.object({
  file: z.string(),
  change: z.enum(['added', 'changed', 'removed']),
  keys: z.array(z.string()),
})
export type FileChange = z.infer<typeof fileChange>

/** A value that the operator and the defaults both changed. Each side is JSON, or null where the key is absent. */
const defaultsConflict = z.object({
  id: z.string(),
  file: z.string(),
  key: z.string(),
  former: z.string().nullable(),
  yours: z.string().nullable(),
  newer: z.string().nullable(),
})
export type DefaultsConflict = z.infer<typeof defaultsConflict>

const defaultsUpdate = z.object({ changes: z.array(fileChange), conflicts: z.array(defaultsConflict) })
export type DefaultsUpdate = z.infer<typeof defaultsUpdate>

export const tdpVariableMethods = {
  'variables.list': query({ about: "A TDP cluster's variable files", input: ofCluster, output: variableFileList }),
  'variables.get': query({
    about: 'The text of a variable file, with passwords hidden',
    input: ofFile.extend({ revision: revision.optional() }),
    output: fileText,
  }),
  'variables.reveal': query({
    about: 'The text of a variable file, with its passwords',
    access: 'admin',
    input: ofFile.extend({ revision: revision.optional() }),
    output: fileText,
  }),
  'variables.save': command({
    about: 'Check a variable file and save it as a new revision; a null text removes the file',
    input: ofFile.extend({ text: z.string().max(1_000_000).nullable(), basedOn, message }),
    output: saveResult,
  }),
  'variables.history': query({
    about: 'The revisions of a variable file, newest first',
    input: ofFile,
    output: z.array(revisionSummary),
  }),
  'variables.diff': query({
    about: 'Two revisions of a variable file, and the keys whose values differ',
    input: ofFile.extend({ from: revision, to: revision }),
    output: z.object({ before: z.string(), after: z.string(), keys: z.array(z.string()) }),
  }),
  'variables.restore': command({
    about: 'Save an earlier revision of a variable file as a new one',
    input: ofFile.extend({ revision, basedOn, message }),
    output: saveResult,
  }),
  'variables.effective': query({
    about: 'Every value that a service or component gets, and the file that it comes from',
    input: ofFile,
    output: z.array(effectiveValue),
  }),
  'variables.check': query({
    about: "What breaks the collections' schemas, and which variables shadow the inventory's",
    input: ofCluster,
    output: z.object({ problems: z.array(problem), warnings: z.array(problem) }),
  }),
  'variables.previewUpdate': query({
    about: "What merging in the collections' present defaults would change, and where they conflict with edits",
    input: ofCluster,
    output: defaultsUpdate,
  }),
  'variables.update': command({
    about: "Merge in the collections' present defaults; edits stay, except in the conflicts named in takeNewer",
    input: ofCluster.extend({ takeNewer: z.array(z.string()).default([]), message }),
    output: defaultsUpdate,
  }),
  'variables.previewImport': query({
    about: 'What importing a tdp_vars folder would change',
    access: 'admin',
    input: ofCluster.extend({ path }),
    output: z.array(fileChange),
  }),
  'variables.import': command({
    about: 'Replace the variables of the services that a tdp_vars folder holds',
    access: 'admin',
    input: ofCluster.extend({ path, message }),
    output: z.array(fileChange),
  }),
  'variables.export': command({
    about: 'Write the variables, with their passwords, to a new tdp_vars folder',
    access: 'admin',
    input: ofCluster.extend({ path }),
    output: z.object({ files: z.array(z.string()) }),
  }),
}
