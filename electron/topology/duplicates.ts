import { sql, type SQL } from 'drizzle-orm'
import { randomUUID } from 'node:crypto'
import type { Duplication } from '../../shared/contract/duplicates.ts'
import { refuseIfAny } from '../../shared/problem.ts'
import { objects } from '../store/schema/topology.ts'
import { isAmong, rowsOf } from '../store/sets.ts'
import type { Store } from '../store/store.ts'
import { groupNameProblems, naming } from './host-names.ts'
import { getObject } from './objects.ts'

// A machine is known by its original, whatever its duplicates are named. Nothing here looks at locks.

type Machine = [originalId: number, name: string, standInId: number | null, nameIsTaken: 0 | 1]

function originalsOf(hostIds: Iterable<number>): SQL {
  return sql`select coalesce(host.original_id, host.id) from ${rowsOf(hostIds)} given
    cross join ${objects} host on host.id = given.value and host.type = 'host'`
}

/** Gives the cluster a duplicate of each machine that it lacks. `hostIds` may be originals or duplicates. */
export function duplicateHosts(store: Store, clusterId: number, hostIds: Iterable<number>): Duplication {
  return store.transaction(() => {
    const cluster = getObject(store, clusterId, 'cluster')
    const machines = store.db.values<Machine>(sql`
      select original.id, original.name,
        iif(original.cluster_id = ${clusterId}, original.id,
          (select id from ${objects} where original_id = original.id and cluster_id = ${clusterId})),
        exists (select 1 from ${objects} where type = 'host' and cluster_id = ${clusterId} and name = original.name)
      from ${objects} original where original.id in (${originalsOf(hostIds)}) order by original.id`)
    const lacking = machines.filter(([, , standInId]) => standInId === null)
    const names = lacking.map(([, name]) => name)
    refuseIfAny(
      [
        ...naming(
          lacking.filter(([, , , nameIsTaken]) => nameIsTaken).map(([, name]) => ({ name })),
          `${cluster.name} already holds a different host of the same name`,
          'Rename one of the two.',
        ),
        ...naming(repeated(names), 'Different hosts bear the same name', 'Duplicate one, and rename its duplicate.'),
        ...groupNameProblems(store, names, cluster),
      ],
      `No host was duplicated into ${cluster.name}.`,
    )
    return {
      created: insertDuplicates(store, clusterId, lacking),
      present: machines.flatMap(([id, , standInId]) => (standInId === null || standInId === id ? [] : standInId)),
      owned: machines.filter(([id, , standInId]) => standInId === id).map(([id]) => id),
    }
  })
}

function repeated(names: readonly string[]): { name: string }[] {
  const seen = new Set<string>()
  const again = names.filter((name) => seen.has(name) || !seen.add(name))
  return [...new Set(again)].map((name) => ({ name }))
}

function insertDuplicates(store: Store, clusterId: number, machines: readonly Machine[]): number[] {
  const { changes, lastInsertRowid } = store.db.run(sql`
    insert into ${objects}
      (type, name, description, uuid, prototype_id, cluster_id, parent_id, state, multi_state, original_id)
    select 'host', name, 'Copied from ' || name, wanted.value ->> 1, prototype_id, ${clusterId}, parent_id, state,
      multi_state, original.id
    from ${rowsOf(machines.map(([id]) => [id, randomUUID()]))} wanted
    cross join ${objects} original on original.id = wanted.value ->> 0`)
  // One statement takes consecutive ids.
  return Array.from({ length: changes }, (_, index) => Number(lastInsertRowid) - changes + 1 + index)
}

/** The cluster's duplicates of the machines that `hostIds` stand for, in order of id. */
export function duplicatesIn(store: Store, clusterId: number, hostIds: Iterable<number>): number[] {
  const rows = store.db.values<[number]>(sql`
    select id from ${objects} where original_id in (${originalsOf(hostIds)}) and cluster_id = ${clusterId} order by id`)
  return rows.map(([id]) => id)
}

/** Deletes those same duplicates, with their mapping and memberships, and returns their ids. */
export function removeDuplicates(store: Store, clusterId: number, hostIds: Iterable<number>): number[] {
  return store.transaction(() => {
    const ids = duplicatesIn(store, clusterId, hostIds)
    store.db.delete(objects).where(isAmong(objects.id, ids)).run()
    return ids
  })
}
