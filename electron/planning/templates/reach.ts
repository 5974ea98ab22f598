import { Refusal } from '../../../shared/problem.ts'
import type { Playbook } from '../../bundles/playbooks/model.ts'
import { mapHosts } from '../../formats/inventory/groups.ts'
import type { Inventory } from '../../formats/inventory/model.ts'
import { hostMatcher } from '../../formats/inventory/patterns.ts'
import type { Division, Share } from './division.ts'
import type { LaunchSettings } from './launch-settings.ts'

/** The hosts that a launch is limited to, if it is. */
export type Allowed = ReadonlySet<string> | undefined

interface Reach {
  hosts: string[]
  hostsAtMost: boolean
}

/** Undefined if only Ansible can tell, as when a pattern asks for a host beyond those that this job has. */
function targetsOf(inventory: Inventory, { patterns }: Playbook): string[] | undefined {
  try {
    return patterns ? [...new Set(patterns.flatMap(hostMatcher(inventory)))] : undefined
  } catch (error) {
    if (error instanceof Refusal) return undefined
    throw error
  }
}

function callingHost({ hosts, input }: LaunchSettings, ofLimit: Allowed): string {
  const host = hosts.find(({ id }) => id === input.callingHostId)
  if (!host?.enabled) throw new Refusal('invalid', "The calling host is not an enabled host of the template's cluster.")
  if (ofLimit && !ofLimit.has(host.name)) throw new Refusal('invalid', `${host.name} is outside the template's limit.`)
  return host.name
}

export function allowedHosts(settings: LaunchSettings): Allowed {
  const { limit } = settings.options
  const ofLimit = limit ? new Set(hostMatcher(settings.inventory)(limit)) : undefined
  if (settings.input.callingHostId !== undefined) return new Set([callingHost(settings, ofLimit)])
  if (ofLimit?.size !== 0) return ofLimit
  throw new Refusal('invalid', 'The limit leaves no host.', [
    { field: 'limit', message: `No enabled host matches ${limit}.` },
  ])
}

/** The hosts that the playbook works on in a job that has only its share in the inventory. */
export function reachOf({ inventory, playbook }: LaunchSettings, share: Share, allowed: Allowed): Reach {
  const isAllowed = (host: string): boolean => allowed?.has(host) ?? true
  // A play on localhost alone is no reason to start a bucket or slice.
  if (share.title !== null && !share.hosts.some(isAllowed)) return { hosts: [], hostsAtMost: false }
  const members = new Set(share.hosts)
  const targets = targetsOf(
    mapHosts(inventory, (name) => (members.has(name) ? name : undefined)),
    playbook,
  )
  return { hosts: (targets ?? share.hosts).filter(isAllowed), hostsAtMost: !targets }
}

/**
 * The `--limit` of each job. One with a part of the inventory gets the names that the limit selects from the whole,
 * since a pattern such as `web[0]` would select another host in each part.
 */
export function limitsOf(settings: LaunchSettings, division: Division, allowed: Allowed): Record<string, string[]> {
  if (!allowed) return {}
  const keepsPattern = division.by === 'nothing' && settings.input.callingHostId === undefined
  const implicit = [...allowed.difference(new Set(settings.inventory.hosts.map(({ name }) => name)))]
  const namesIn = ({ hosts }: Share): string[] => [...hosts.filter((host) => allowed.has(host)), ...implicit]
  return Object.fromEntries(
    division.shares.map((share) => [share.id, keepsPattern ? [settings.options.limit] : namesIn(share)]),
  )
}
