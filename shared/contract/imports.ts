import { z } from 'zod'
import { id, objectRef } from '../model.ts'
import { command, nothing, query } from './method.ts'

/** A cluster or service, named `cluster` or `cluster/service`. */
const party = objectRef

const importSummary = z.object({
  importer: party,
  /** The prototype name of the clusters or services that can be bound. */
  name: z.string(),
  /** In words. */
  versions: z.string(),
  required: z.boolean(),
  multibind: z.boolean(),
  /** The importer's own groups that stand in while nothing is bound. */
  defaultGroups: z.array(z.string()),
  exporters: z.array(
    party.extend({ version: z.string(), exports: z.array(z.string()), fits: z.boolean(), bound: z.boolean() }),
  ),
})
export type ImportSummary = z.infer<typeof importSummary>

const bindSummary = z.object({ importer: party, exporter: party, name: z.string() })
export type BindSummary = z.infer<typeof bindSummary>

export const importMethods = {
  'imports.list': query({
    about: 'What a service, or a cluster with its services, can import, and from where',
    input: z.strictObject({ objectId: id }),
    output: z.array(importSummary),
  }),
  'imports.bind': command({
    about: 'Bind one import of a cluster or service to exactly these exporters; none unbinds it',
    input: z.strictObject({ importerId: id, name: z.string(), exporterIds: z.array(id) }),
    output: nothing,
  }),
  'imports.binds': query({ about: 'Every bind between clusters', input: nothing, output: z.array(bindSummary) }),
}
