import { eq, or } from 'drizzle-orm'
import type { RestorePointSummary } from '../../../shared/contract/upgrades.ts'
import type { Parameter } from '../../../shared/parameters.ts'
import { Refusal } from '../../../shared/problem.ts'
import { listed } from '../../../shared/words.ts'
import { binds } from '../../store/schema/binds.ts'
import { bundles, type BundleRow } from '../../store/schema/bundles.ts'
import { objects } from '../../store/schema/topology.ts'
import { restorePoints } from '../../store/schema/upgrades.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { familyOf, idsOf, type Member } from './family.ts'
import { pictureOf, type Picture, type PicturedMember } from './picture.ts'

export type SavedMember = Omit<PicturedMember, 'prototype'> & { prototypeId: number; key: string }

/** What ADCM calls `before_upgrade`. */
export interface RestorePoint extends Omit<Picture, 'members'> {
  bundleId: number
  members: SavedMember[]
  /** By prototype id. They are kept here because the old bundle may be reloaded meanwhile. */
  parameters: Record<number, Parameter[]>
  binds: (typeof binds.$inferSelect)[]
}

/** Replaces that of an earlier upgrade. */
export function takeRestorePoint(store: Store, head: Member): void {
  const { members, ...rest } = pictureOf(store, familyOf(store, head))
  const { bundleId } = head.prototype
  const ids = idsOf(members)
  const point: RestorePoint = {
    ...rest,
    bundleId,
    members: members.map(({ prototype, ...member }) => ({ ...member, prototypeId: prototype.id, key: prototype.key })),
    parameters: Object.fromEntries(members.map(({ prototype }) => [prototype.id, prototype.config])),
    binds: store.db
      .select()
      .from(binds)
      .where(or(isAmong(binds.importerId, ids), isAmong(binds.exporterId, ids)))
      .all(),
  }
  dropRestorePoint(store, head.id)
  store.db
    .insert(restorePoints)
    .values({ objectId: head.id, bundleId, content: store.seal(point), createdAt: Date.now() })
    .run()
}

export function readRestorePoint(store: Store, headId: number): RestorePoint | undefined {
  const row = store.db.select().from(restorePoints).where(eq(restorePoints.objectId, headId)).get()
  return row && store.unseal(row.content)
}

export function describeRestorePoint(store: Store, headId: number): RestorePointSummary | undefined {
  return store.db
    .select({
      bundleId: bundles.id,
      version: bundles.version,
      edition: bundles.edition,
      createdAt: restorePoints.createdAt,
    })
    .from(restorePoints)
    .innerJoin(bundles, eq(bundles.id, restorePoints.bundleId))
    .where(eq(restorePoints.objectId, headId))
    .get()
}

/** Returns whether there was one. */
export function dropRestorePoint(store: Store, headId: number): boolean {
  return store.db.delete(restorePoints).where(eq(restorePoints.objectId, headId)).run().changes > 0
}

export function refuseIfRevertNeeds(store: Store, { id, displayName, version }: BundleRow): void {
  const names = store.db
    .select({ name: objects.name })
    .from(restorePoints)
    .innerJoin(objects, eq(objects.id, restorePoints.objectId))
    .where(eq(restorePoints.bundleId, id))
    .all()
    .map(({ name }) => name)
  if (names.length === 0) return
  const remedy = 'Forget the restore point first, on the Upgrades tab or with "windlass upgrade forget".'
  throw new Refusal(
    'conflict',
    `${displayName} ${version} is needed to revert the upgrade of ${listed(names)}. ${remedy}`,
  )
}
