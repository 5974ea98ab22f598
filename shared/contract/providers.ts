import { z } from 'zod'
import { concernCounts } from '../concerns.ts'
import { id } from '../model.ts'
import { description } from './clusters.ts'
import { command, nothing, query } from './method.ts'

const providerSummary = z.object({
  id,
  name: z.string(),
  description: z.string(),
  state: z.string(),
  bundle: z.object({ id, name: z.string(), version: z.string() }),
  hostCount: z.int(),
  concerns: concernCounts,
})
export type ProviderSummary = z.infer<typeof providerSummary>

const name = z.string().trim().min(1).max(150)

export const providerMethods = {
  'providers.list': query({ about: 'List the host providers', input: nothing, output: z.array(providerSummary) }),
  'providers.create': command({
    about: 'Create a host provider from an ADCM provider bundle',
    input: z.strictObject({ name, description: description.optional(), bundleId: id }),
    output: z.object({ id }),
  }),
  'providers.update': command({
    about: 'Rename a provider or change its description',
    input: z.strictObject({ providerId: id, name: name.optional(), description: description.optional() }),
    output: nothing,
  }),
  'providers.delete': command({
    about: 'Delete a provider that has no hosts, with its configuration',
    input: z.strictObject({ providerId: id }),
    output: nothing,
  }),
}
