import { and, eq, sql } from 'drizzle-orm'
import type { Licence } from '../../shared/contract/licences.ts'
import { Refusal, refuseIfAny } from '../../shared/problem.ts'
import type { Prototype } from '../bundles/adcm/model.ts'
import { getBundle } from '../bundles/library.ts'
import { prototypes } from '../store/schema/bundles.ts'
import { acceptedLicences } from '../store/schema/licences.ts'
import type { Store } from '../store/store.ts'
import { readPrototypes } from './objects.ts'

function licencesOf(store: Store, covered: readonly Prototype[]): Licence[] {
  const rows = store.db.select({ sha256: acceptedLicences.sha256 }).from(acceptedLicences).all()
  const accepted = new Set(rows.map(({ sha256 }) => sha256))
  return covered.flatMap(({ type, name, displayName, license }) => {
    if (!license) return []
    const { text, sha256 } = license
    return { type, name, displayName, text, sha256, accepted: accepted.has(sha256) }
  })
}

export function listLicences(store: Store, bundleId: number): Licence[] {
  const licensed = sql`${prototypes.definition} -> '$.license' is not null`
  return licencesOf(store, readPrototypes(store, and(eq(prototypes.bundleId, getBundle(store, bundleId).id), licensed)))
}

export function acceptLicences(
  store: Store,
  bundleId: number,
  hashes: readonly string[],
  operator: string | null,
): void {
  const known = new Set(listLicences(store, bundleId).map(({ sha256 }) => sha256))
  if (!known.isSupersetOf(new Set(hashes)))
    throw new Refusal('conflict', 'The bundle has no such licence text. It may have changed: read it again.')
  store.db
    .insert(acceptedLicences)
    .values(hashes.map((sha256) => ({ sha256, operator, acceptedAt: Date.now() })))
    .onConflictDoNothing()
    .run()
}

export function requireLicences(store: Store, covered: readonly Prototype[]): void {
  refuseIfAny(
    licencesOf(store, covered)
      .filter(({ accepted }) => !accepted)
      .map(({ type, displayName }) => ({
        message: `The ${type} ${displayName} has a licence that is not accepted yet.`,
        remedy: 'Read and accept it on the bundle\'s page, or with "windlass licence".',
      })),
    'A licence must be accepted first.',
  )
}
