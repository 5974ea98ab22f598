import { and, eq, isNull } from 'drizzle-orm'
import { refuseIfAny } from '../../shared/problem.ts'
import { objects } from '../store/schema/topology.ts'
import { isAmong } from '../store/sets.ts'
import type { Store } from '../store/store.ts'
import { createConfigs } from './config/current.ts'
import { groupNameProblems, naming, spellingProblems } from './host-names.ts'
import { bundlePrototypes, getObject, insertObjects, readObjects } from './objects.ts'

/** Creates hosts of a provider, outside any cluster, each with its first configuration. Returns their ids. */
export function addProviderHosts(
  store: Store,
  providerId: number,
  names: readonly string[],
  description = '',
): number[] {
  return store.transaction(() => {
    const provider = getObject(store, providerId, 'provider')
    const [prototype] = bundlePrototypes(store, provider.prototype!.bundleId, 'host')
    const taken = readObjects(
      store,
      and(eq(objects.type, 'host'), isNull(objects.originalId), isAmong(objects.name, names)),
    )
    refuseIfAny(
      [
        ...spellingProblems(names, null),
        ...groupNameProblems(store, names, null),
        ...naming(taken, 'These hosts exist already', 'Choose other names.'),
      ],
      `No host was added to ${provider.name}.`,
    )
    const common = { type: 'host' as const, description, parentId: providerId, prototypeId: prototype!.id }
    const ids = insertObjects(
      store,
      [...new Set(names)].map((name) => ({ ...common, name })),
    )
    createConfigs(store, ids)
    return ids
  })
}
