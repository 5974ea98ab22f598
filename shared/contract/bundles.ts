import { z } from 'zod'
import { bundleKind, id, objectRef, objectType } from '../model.ts'
import { problem } from '../schemas.ts'
import { command, nothing, query } from './method.ts'

const bundleSummary = z.object({
  id,
  kind: bundleKind,
  name: z.string(),
  displayName: z.string(),
  description: z.string(),
  version: z.string(),
  edition: z.string(),
  /** What an ADCM bundle creates. */
  creates: z.enum(['cluster', 'provider']).nullable(),
  source: z.string(),
  loadedAt: z.int(),
  warnings: z.array(problem),
})
export type BundleSummary = z.infer<typeof bundleSummary>

const prototypeSummary = z.object({
  type: objectType,
  key: z.string(),
  displayName: z.string(),
  version: z.string(),
  parameterCount: z.int(),
  actions: z.array(z.string()),
})

const sourceState = z.enum(['same', 'changed', 'missing'])
export type SourceState = z.infer<typeof sourceState>

const bundleId = z.strictObject({ bundleId: id })

export const bundleMethods = {
  'bundles.list': query({ about: 'The loaded bundles', input: nothing, output: z.array(bundleSummary) }),
  'bundles.get': query({
    about: 'What a bundle defines, and what uses it',
    input: bundleId,
    output: bundleSummary.extend({ prototypes: z.array(prototypeSummary), usedBy: z.array(objectRef) }),
  }),
  'bundles.sourceState': query({
    about: "Whether a bundle's folder or archive has changed since it was loaded",
    input: bundleId,
    output: z.object({ state: sourceState }),
  }),
  'bundles.load': command({
    about: 'Validate a folder or archive and keep a copy of it',
    access: 'admin',
    input: z.strictObject({ path: z.string().min(1) }),
    output: bundleSummary,
  }),
  'bundles.reload': command({
    about: 'Read a bundle again from its folder, or from another one, keeping clusters and configuration',
    access: 'admin',
    input: bundleId.extend({ path: z.string().min(1).optional() }),
    output: bundleSummary.extend({ changed: z.boolean(), notes: z.array(z.string()) }),
  }),
  'bundles.delete': command({
    about: 'Delete a bundle that nothing uses',
    access: 'admin',
    input: bundleId,
    output: nothing,
  }),
}
