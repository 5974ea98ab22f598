import type { ValueFate } from '../../../shared/parameters.ts'
import { describePart, type UpgradeEffect } from '../../../shared/upgrades.ts'
import type { Value } from '../../../shared/value.ts'
import { formatJson } from '../../../shared/value-text.ts'
import { counted, listed } from '../../../shared/words.ts'
import type { ConfigCarryOver } from '../config/carry-over.ts'
import type { Snapshot } from '../config/snapshot.ts'
import { labelOf } from './family.ts'
import { byId, type Picture, type PicturedGroup, type PicturedMember } from './picture.ts'

type Effect = Omit<UpgradeEffect, 'subject'>

const LONGEST_SHOWN = 200
const MASK = '••••••'

function shown(value: Value | undefined, secret: boolean): string | null {
  if (value === undefined || value === null) return null
  if (secret) return MASK
  const text = (typeof value === 'string' ? value : formatJson(value)).replace(/\s+/g, ' ')
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text
}

function valueEffects(
  from: Snapshot | undefined,
  to: Snapshot | undefined,
  fates: readonly ValueFate[] = [],
): Effect[] {
  const [before, after] = [new Map(from?.values), new Map(to?.values)]
  const secrets = new Set([...(from?.secrets ?? []), ...(to?.secrets ?? [])])
  const fateAt = new Map(fates.map((fate) => [fate.path, fate]))
  return [...new Set([...before.keys(), ...after.keys()])].map((path) => ({
    part: 'value',
    ...(fateAt.get(path) ?? { path, fate: before.has(path) ? 'kept' : 'added', lost: false, message: '' }),
    before: shown(before.get(path), secrets.has(path)),
    after: shown(after.get(path), secrets.has(path)),
  }))
}

function objectEffect(old: PicturedMember | undefined, now: PicturedMember | undefined): Effect {
  const [before, after] = [old?.prototype.version ?? null, now?.prototype.version ?? null]
  const common = { part: 'object', path: null, before, after } as const
  if (now) return { ...common, fate: old ? 'kept' : 'added', lost: false, message: '' }
  const message = 'The other bundle does not define it, so it is deleted.'
  return { ...common, fate: 'removed', lost: old!.type === 'service', message }
}

/** `after` is absent where the component or group itself goes. */
function hostsEffect(
  part: 'mapping' | 'group',
  before: readonly string[],
  after: readonly string[] | undefined,
): Effect {
  const staying = new Set(after)
  const leaving = before.filter((name) => !staying.has(name))
  const lost = !after || leaving.length > 0
  const message =
    part === 'group' && !after
      ? 'The group is deleted with its owner.'
      : `It loses ${counted(leaving.length, 'host')}: ${listed(leaving)}.`
  return {
    part,
    path: null,
    fate: lost ? 'removed' : 'kept',
    lost,
    before: listed(before) || null,
    after: listed(after ?? []) || null,
    message: lost ? message : '',
  }
}

/** Hosts that fare alike become one effect, so that a provider of thousands stays readable. */
function mergeHosts(ofHosts: readonly { name: string; effect: Effect }[]): UpgradeEffect[] {
  return [...Map.groupBy(ofHosts, ({ effect }) => JSON.stringify(effect)).values()].map((alike) => ({
    subject: `${alike.length > 1 ? 'hosts' : 'host'} ${listed(
      alike.map(({ name }) => name),
      3,
    )}`,
    ...alike[0]!.effect,
  }))
}

/** Compares a family before and after a change of bundle. Losses come first, and what is simply kept last. */
export function effectsBetween(
  before: Picture,
  after: Picture,
  carried: readonly ConfigCarryOver[],
  hostNames: ReadonlyMap<number, string>,
): UpgradeEffect[] {
  const [olds, nows, groupsNow] = [byId(before.members), byId(after.members), byId(after.groups)]
  const fates = new Map(carried.map(({ objectId, group, fates: own }) => [`${objectId} ${group?.id}`, own]))
  const placed = Map.groupBy(before.placements, ({ componentId }) => componentId)
  const names = (ids: readonly number[]): string[] => ids.map((id) => hostNames.get(id)!)

  function ofMember({ id }: PicturedMember): Effect[] {
    const [old, now] = [olds.get(id), nows.get(id)]
    const mapped = names(placed.get(id)?.map(({ hostId }) => hostId) ?? [])
    return [
      objectEffect(old, now),
      ...(mapped.length > 0 ? [hostsEffect('mapping', mapped, now && mapped)] : []),
      ...valueEffects(old?.config, now?.config, fates.get(`${id} undefined`)),
    ]
  }
  function ofGroup({ id, ownerId, name, hostIds, config }: PicturedGroup): UpgradeEffect[] {
    const now = groupsNow.get(id)
    return [
      hostsEffect('group', names(hostIds), now && names(now.hostIds)),
      ...valueEffects(config, now?.config, fates.get(`${ownerId} ${id}`)),
    ].map((effect) => ({ subject: `group ${name} of ${labelOf(olds.get(ownerId)!)}`, ...effect }))
  }

  const members = [...new Map([...olds, ...nows]).values()].filter(({ originalId }) => originalId === null)
  const { hosts = [], others = [] } = Object.groupBy(members, ({ type }) => (type === 'host' ? 'hosts' : 'others'))
  const rank = ({ lost, fate }: UpgradeEffect): number => (lost ? 0 : fate === 'kept' ? 2 : 1)
  return [
    ...others.flatMap((member) => ofMember(member).map((effect) => ({ subject: labelOf(member), ...effect }))),
    ...before.groups.flatMap(ofGroup),
    ...mergeHosts(hosts.flatMap((host) => ofMember(host).map((effect) => ({ name: host.name, effect })))),
  ].sort((left, right) => rank(left) - rank(right))
}

/** Names what is lost, and holds no value. */
export function lossesIn(effects: readonly UpgradeEffect[]): string[] {
  const lost = effects.filter((effect) => effect.lost)
  return lost.map((effect) => [describePart(effect), effect.subject].filter(Boolean).join(' of '))
}
