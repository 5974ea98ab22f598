import type { UpgradeEffect } from '../../../shared/upgrades.ts'
import { getBundle } from '../../bundles/library.ts'
import { objects } from '../../store/schema/topology.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { applyCarryOver, type ConfigCarryOver } from '../config/carry-over.ts'
import { effectsBetween } from './effects.ts'
import { applyMoves, familyOf, movesTo, planConfigs, type Member, type Move } from './family.ts'
import { pictureOf, type Picture } from './picture.ts'

function hostNamesIn(store: Store, { placements, groups }: Picture): Map<number, string> {
  const ids = new Set([...placements.map(({ hostId }) => hostId), ...groups.flatMap(({ hostIds }) => hostIds)])
  const rows = store.db.select({ id: objects.id, name: objects.name }).from(objects).where(isAmong(objects.id, ids))
  return new Map(rows.all().map(({ id, name }) => [id, name]))
}

/** Moves a family to a bundle, with its configurations as `carried` plans them, and tells what that did. */
export function moveFamily(
  store: Store,
  head: Member,
  bundleId: number,
  message: string,
  plan: (moves: Move[]) => ConfigCarryOver[],
): UpgradeEffect[] {
  const family = familyOf(store, head)
  const before = pictureOf(store, family)
  const moves = movesTo(store, family, bundleId)
  const carried = plan(moves)
  applyCarryOver(store, carried, { message, author: null })
  applyMoves(store, moves, bundleId)
  return effectsBetween(before, pictureOf(store, familyOf(store, head)), carried, hostNamesIn(store, before))
}

/** An upgrade and its preview both come through here. Call it in a transaction. */
export function switchBundle(store: Store, head: Member, bundleId: number): UpgradeEffect[] {
  const message = `Upgrade to ${getBundle(store, bundleId).version}`
  return moveFamily(store, head, bundleId, message, (moves) => planConfigs(store, moves))
}
