import { z } from 'zod'
import { concernCounts } from '../concerns.ts'
import { id, maintenanceMode } from '../model.ts'
import { problem } from '../schemas.ts'
import { taskStatus } from '../status.ts'
import { listed } from '../words.ts'
import { description } from './clusters.ts'
import { command, nothing, query } from './method.ts'

const hostSummary = z.object({
  id,
  name: z.string(),
  description: z.string(),
  state: z.string(),
  enabled: z.boolean(),
  /** Set for a duplicate. */
  originalId: id.nullable(),
  cluster: z.object({ id, name: z.string() }).nullable(),
  providerId: id.nullable(),
  /** Null where its cluster has no maintenance mode. */
  maintenance: maintenanceMode.nullable(),
  /** Each as `service.component`. */
  components: z.array(z.string()),
  concerns: concernCounts,
  /** How the latest job that worked on it ended there. */
  lastResult: z.object({ runId: id, status: taskStatus, at: z.number() }).nullable(),
})
export type HostSummary = z.infer<typeof hostSummary>

/** What adding a list of names does. */
const hostAddition = z.object({
  create: z.array(z.string()),
  /** Hosts in no cluster that bear a listed name, and so join the cluster. */
  join: z.array(z.object({ id, name: z.string() })),
  /** Already there, and left alone. */
  present: z.array(z.string()),
  problems: z.array(problem),
})
export type HostAddition = z.infer<typeof hostAddition>

export function describeAddition({ create, join, present }: Omit<HostAddition, 'problems'>): string[] {
  const parts: [string[], string][] = [
    [create, 'New'],
    [join.map(({ name }) => name), 'Already known, joining the cluster'],
    [present, 'Already there'],
  ]
  return parts.flatMap(([names, fate]) =>
    names.length > 0 ? `${fate} (${names.length.toLocaleString('en')}): ${listed(names, 6)}` : [],
  )
}

const hostList = z.strictObject({
  /** Names and ranges such as `db[01:20]`, apart by spaces, commas, semicolons or lines. `#` starts a comment. */
  text: z.string().max(5_000_000),
  clusterId: id.optional(),
  /** New hosts get this provider's configuration and actions. */
  providerId: id.optional(),
})
export type HostList = z.infer<typeof hostList>

const someHosts = z.strictObject({ hostIds: z.array(id).min(1) })

export const hostMethods = {
  'hosts.list': query({
    about: 'List all hosts, those of a cluster, or with a null clusterId those in none',
    input: z.strictObject({ clusterId: id.nullable().optional() }),
    output: z.array(hostSummary),
  }),
  'hosts.previewAdd': query({ about: 'Say what hosts.add would do', input: hostList, output: hostAddition }),
  'hosts.add': command({
    about: 'Create hosts from names and ranges, in a cluster or in none',
    input: hostList.extend({ description: description.optional() }),
    output: hostAddition.omit({ problems: true }).extend({ createdIds: z.array(id) }),
  }),
  'hosts.update': command({
    about: 'Rename a host or change its description',
    input: z.strictObject({ hostId: id, name: z.string().trim().optional(), description: description.optional() }),
    output: nothing,
  }),
  'hosts.join': command({
    about: 'Put hosts into a cluster',
    input: someHosts.extend({ clusterId: id }),
    output: nothing,
  }),
  'hosts.leave': command({ about: 'Take unmapped hosts out of their cluster', input: someHosts, output: nothing }),
  'hosts.setEnabled': command({
    about: 'Enable hosts, or disable them so that runs leave them out',
    input: someHosts.extend({ enabled: z.boolean() }),
    output: nothing,
  }),
  'hosts.delete': command({ about: 'Delete hosts that are in no cluster', input: someHosts, output: nothing }),
}
