import { z } from 'zod'
import type { MappingDelta, Placement } from '../../shared/model.ts'
import { Refusal } from '../../shared/problem.ts'
import { findComponent, readTopology, type ClusterTopology } from '../topology/cluster-topology.ts'
import { uncommitted } from '../topology/mapping-delta.ts'
import { commitChecked } from '../topology/mapping.ts'
import { text } from './arguments.ts'
import { plugin } from './plugin.ts'
import { ownClusterId } from './targets.ts'

const operation = z.strictObject({ action: z.enum(['add', 'remove']), service: text, component: text, host: text })

/** Each operation meets the mapping as the earlier ones leave it. */
function deltaOf(topology: ClusterTopology, operations: z.infer<typeof operation>[]): MappingDelta {
  const hostIds = new Map([...topology.hosts.values()].map(({ name, id }) => [name, id]))
  const latest = new Map<string, { placement: Placement; present: boolean }>()
  for (const { action, host, ...names } of operations) {
    const key = `${names.service}.${names.component}`
    const [component, hostId] = [findComponent(topology, names), hostIds.get(host)]
    if (!component) throw new Refusal('not-found', `The cluster has no component ${key}.`)
    if (hostId === undefined) throw new Refusal('not-found', `The cluster has no host named ${host}.`)
    const pair = `${component.id} ${hostId}`
    const present = latest.get(pair)?.present ?? component.hostIds.has(hostId)
    if (present === (action === 'add'))
      throw new Refusal('conflict', `${key} is ${present ? 'already' : 'not'} on the host ${host}.`)
    latest.set(pair, { placement: { componentId: component.id, hostId }, present: !present })
  }
  const ending = (present: boolean): Placement[] =>
    [...latest.values()].filter((entry) => entry.present === present).map(({ placement }) => placement)
  return uncommitted(topology, { add: ending(true), remove: ending(false) })
}

export const hc = plugin(z.strictObject({ operations: z.array(operation) }), (call, { operations }) => {
  const topology = readTopology(call.store, ownClusterId(call))
  if (call.action.mappingRules.length > 0)
    throw new Refusal('invalid', 'An action that has "hc_acl" cannot change the mapping from a playbook.')
  commitChecked(call.store, topology, deltaOf(topology, operations))
  return { changed: true }
})
