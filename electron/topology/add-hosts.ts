import { and, eq } from 'drizzle-orm'
import type { HostAddition, HostList } from '../../shared/contract/hosts.ts'
import { Refusal, refuseIfAny, type Problem } from '../../shared/problem.ts'
import { counted, listed } from '../../shared/words.ts'
import { readHostList } from '../formats/host-list.ts'
import { objects, type ObjectRow } from '../store/schema/topology.ts'
import { isAmong } from '../store/sets.ts'
import type { Store } from '../store/store.ts'
import { refuseIfLocked } from './concerns/locks.ts'
import { groupNameProblems, holdsInventory, spellingProblems } from './host-names.ts'
import { joinCluster } from './hosts.ts'
import { getObject, insertObjects } from './objects.ts'
import { addProviderHosts } from './provider-hosts.ts'

const MOST_PROBLEMS = 50

export function planHostAddition(store: Store, { text, clusterId, providerId }: HostList): HostAddition {
  const cluster = clusterId === undefined ? null : getObject(store, clusterId, 'cluster')
  // A provider's hosts follow ADCM's rules for names in any cluster.
  const namedBy = providerId === undefined ? cluster : null
  const { names, problems } = readHostList(text)
  const namesakes = store.db
    .select()
    .from(objects)
    .where(and(eq(objects.type, 'host'), isAmong(objects.name, names)))
    .all()
  const addition = sortNames(names, namesakes, cluster?.id ?? null, holdsInventory(namedBy))
  const all = [
    ...problems,
    ...spellingProblems(addition.create, namedBy),
    ...groupNameProblems(store, names, cluster),
    ...addition.problems,
  ]
  const rest =
    all.length > MOST_PROBLEMS ? [{ message: `And ${counted(all.length - MOST_PROBLEMS, 'more problem')}.` }] : []
  return { ...addition, problems: [...all.slice(0, MOST_PROBLEMS), ...rest] }
}

function sortNames(
  names: string[],
  namesakes: ObjectRow[],
  clusterId: number | null,
  mayRepeat: boolean,
): HostAddition {
  const byName = Map.groupBy(namesakes, ({ name }) => name)
  const addition: HostAddition = { create: [], join: [], present: [], problems: [] }
  for (const name of names) {
    const known = byName.get(name) ?? []
    const originals = known.filter(({ originalId }) => originalId === null)
    const free = originals.filter((host) => host.clusterId === null)
    if (known.some((host) => host.clusterId === clusterId)) addition.present.push(name)
    else if (free.length === 1) addition.join.push({ id: free[0]!.id, name })
    else if (free.length > 1) addition.problems.push(ambiguous(name))
    else if (originals.length > 0 && !mayRepeat)
      addition.problems.push({ message: `${name} is already in another cluster.` })
    else addition.create.push(name)
  }
  return addition
}

function ambiguous(name: string): Problem {
  return { message: `Several hosts are named ${name}.`, remedy: 'Choose the one to join from the list of hosts.' }
}

export function addHosts(
  store: Store,
  { description = '', ...list }: HostList & { description?: string },
): Omit<HostAddition, 'problems'> & { createdIds: number[] } {
  return store.transaction(() => {
    const { create, join, present, problems } = planHostAddition(store, list)
    refuseIfAny(problems, 'No host was added.')
    if (create.length + join.length === 0) {
      throw present.length > 0
        ? new Refusal('conflict', `Already there: ${listed(present)}.`)
        : new Refusal('invalid', 'Name at least one host.')
    }
    const { clusterId = null } = list
    if (clusterId !== null) {
      refuseIfLocked(store, getObject(store, clusterId))
      joinCluster(
        store,
        clusterId,
        join.map(({ id }) => id),
      )
    }
    return { create, join, present, createdIds: createHosts(store, create, list, description) }
  })
}

function createHosts(
  store: Store,
  names: string[],
  { clusterId, providerId }: HostList,
  description: string,
): number[] {
  if (providerId === undefined)
    return insertObjects(
      store,
      names.map((name) => ({ type: 'host', name, description, clusterId: clusterId ?? null })),
    )
  refuseIfLocked(store, getObject(store, providerId, 'provider'))
  const ids = addProviderHosts(store, providerId, names, description)
  if (clusterId !== undefined) joinCluster(store, clusterId, ids)
  return ids
}
