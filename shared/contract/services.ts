import { z } from 'zod'
import { concernCounts } from '../concerns.ts'
import { id, maintenanceMode } from '../model.ts'
import { command, nothing, query } from './method.ts'

const memberSummary = z.object({
  id,
  /** A service's name, or `service.component`. */
  key: z.string(),
  displayName: z.string(),
  version: z.string(),
  state: z.string(),
  /** On also where its hosts or relatives make it so. */
  maintenance: maintenanceMode,
  hostCount: z.int(),
  concerns: concernCounts,
})
export type MemberSummary = z.infer<typeof memberSummary>

const serviceSummary = memberSummary.extend({ components: z.array(memberSummary) })
export type ServiceSummary = z.infer<typeof serviceSummary>

const offeredService = z.object({
  name: z.string(),
  displayName: z.string(),
  description: z.string(),
  version: z.string(),
  required: z.boolean(),
  /** The other services that it, or one of its components, requires. */
  requires: z.array(z.string()),
  added: z.boolean(),
})
export type OfferedService = z.infer<typeof offeredService>

const inCluster = z.strictObject({ clusterId: id })
const namedServices = inCluster.extend({ names: z.array(z.string()).min(1).max(1000) })

export const serviceMethods = {
  'services.list': query({
    about: "A cluster's services and their components",
    input: inCluster,
    output: z.array(serviceSummary),
  }),
  'services.offered': query({
    about: "The services that a cluster's bundle defines",
    input: inCluster,
    output: z.array(offeredService),
  }),
  'services.add': command({
    about: 'Add services, with their components, to a cluster',
    input: namedServices,
    output: z.object({ ids: z.array(id) }),
  }),
  'services.remove': command({
    about: 'Remove services that are neither mapped nor installed',
    input: namedServices,
    output: nothing,
  }),
}
