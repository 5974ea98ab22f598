import { and, count, eq, isNull } from 'drizzle-orm'
import { countConcerns } from '../../shared/concerns.ts'
import type { ProviderSummary } from '../../shared/contract/providers.ts'
import { Refusal, refuseIfAny } from '../../shared/problem.ts'
import { objects } from '../store/schema/topology.ts'
import type { Store } from '../store/store.ts'
import { refuseIfLocked, refuseIfRunning } from './concerns/locks.ts'
import { looseConcerns } from './concerns/read.ts'
import { createConfigs } from './config/current.ts'
import { naming } from './host-names.ts'
import { requireLicences } from './licences.ts'
import { bundlePrototypes, getObject, insertObjects, readObjects } from './objects.ts'

interface Wording {
  name: string
  description?: string
}

function refuseIfTaken(store: Store, name: string): void {
  if (readObjects(store, and(eq(objects.type, 'provider'), eq(objects.name, name))).length === 0) return
  const problem = { field: 'name', message: 'Choose another name.' }
  throw new Refusal('conflict', `There is already a provider named "${name}".`, [problem])
}

export function createProvider(
  store: Store,
  { name, description = '', bundleId }: Wording & { bundleId: number },
): number {
  return store.transaction(() => {
    const [prototype] = bundlePrototypes(store, bundleId, 'provider')
    if (!prototype) throw new Refusal('not-found', `No loaded bundle with id ${bundleId} defines a provider.`)
    refuseIfTaken(store, name)
    requireLicences(store, [prototype])
    const ids = insertObjects(store, [{ type: 'provider', name, description, prototypeId: prototype.id }])
    createConfigs(store, ids)
    return ids[0]!
  })
}

export function updateProvider(store: Store, providerId: number, changes: Partial<Wording>): void {
  store.transaction(() => {
    const provider = getObject(store, providerId, 'provider')
    const { name = provider.name, description = provider.description } = changes
    if (name !== provider.name) {
      refuseIfTaken(store, name)
      refuseIfLocked(store, provider)
    }
    store.db.update(objects).set({ name, description }).where(eq(objects.id, providerId)).run()
  })
}

export function deleteProvider(store: Store, providerId: number): void {
  store.transaction(() => {
    const provider = getObject(store, providerId, 'provider')
    refuseIfRunning(store, provider)
    const hosts = readObjects(store, eq(objects.parentId, providerId))
    refuseIfAny(naming(hosts, 'It still has hosts', 'Delete them first.'), `${provider.name} was not deleted.`)
    store.db.delete(objects).where(eq(objects.id, providerId)).run()
  })
}

export function listProviders(store: Store): ProviderSummary[] {
  const providers = readObjects(store, eq(objects.type, 'provider'))
  const concerns = looseConcerns(store, providers)
  const tally = store.db
    .select({ providerId: objects.parentId, size: count() })
    .from(objects)
    .where(and(eq(objects.type, 'host'), isNull(objects.originalId)))
    .groupBy(objects.parentId)
  const sizes = new Map(tally.all().map(({ providerId, size }) => [providerId, size]))
  return providers.map(({ id, name, description, state, prototype }) => ({
    id,
    name,
    description,
    state,
    bundle: { id: prototype!.bundleId, name: prototype!.displayName, version: prototype!.version },
    hostCount: sizes.get(id) ?? 0,
    concerns: countConcerns(concerns.get(id)),
  }))
}
