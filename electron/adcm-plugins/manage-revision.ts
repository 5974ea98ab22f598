import { z } from 'zod'
import { fieldsOf } from '../../shared/form-fields.ts'
import { hasSwitch, isSecret, type Parameter } from '../../shared/parameters.ts'
import { entriesOf, isMapping, mappingOf, sameValue, type Entry, type Mapping, type Value } from '../../shared/value.ts'
import { consoleVault } from '../ansible/console-vault.ts'
import { appliedAndMarked, markApplied, type SnapshotPair } from '../topology/config/applied.ts'
import type { TopologyObject } from '../topology/objects.ts'
import { plugin } from './plugin.ts'
import { findTarget, target } from './targets.ts'

const revisionArguments = z.strictObject({
  operation: z.enum(['set_primary_revision', 'get_primary_diff']),
  objects: z.array(target).min(1, 'Name at least one object.'),
})

type Branch = [path: string[], leaf: Value]

function treeOf(branches: Branch[]): Mapping {
  return mappingOf(
    [...Map.groupBy(branches, ([[first]]) => first!)].map(([name, alike]): Entry => {
      const [path, leaf] = alike[0]!
      return [name, path.length === 1 ? leaf : treeOf(alike.map(([[, ...rest], item]) => [rest, item]))]
    }),
  )
}

function encrypted(secret: Value): Value {
  if (isMapping(secret)) return mappingOf(entriesOf(secret).map(([key, item]) => [key, encrypted(item)]))
  return typeof secret === 'string' ? consoleVault.encrypt(secret) : secret
}

function differenceOf(parameters: readonly Parameter[], { applied, marked }: SnapshotPair): Mapping | undefined {
  const [before, after] = [new Map(applied.values), new Map(marked.values)]
  const values: Branch[] = []
  const switches: Branch[] = []
  for (const { path, parameter } of fieldsOf(parameters)) {
    const [old, next] = [before.get(path), after.get(path)]
    if (old === undefined || next === undefined || sameValue(old, next)) continue
    const secret = isSecret(parameter) || applied.secrets.includes(path)
    const leaf = { value: secret ? [old, next].map(encrypted) : [old, next] }
    if (hasSwitch(parameter)) switches.push([[path, 'active'], leaf])
    else values.push([path.split('/'), leaf])
  }
  return values.length + switches.length > 0 ? { diff: treeOf(values), attr_diff: treeOf(switches) } : undefined
}

function placeOf({ type, name, prototype }: TopologyObject): string[] {
  if (type === 'cluster' || type === 'provider') return [type.toUpperCase()]
  return [`${type}s`, type === 'host' ? name : prototype!.key]
}

export const manageRevision = plugin(revisionArguments, (call, { operation, objects }) => {
  const { store, startMark } = call
  const targets = objects.map((given) => findTarget(call, given))
  if (operation === 'set_primary_revision') return { changed: markApplied(store, targets, startMark) }
  const pairs = appliedAndMarked(store, targets, startMark)
  const differences = targets.flatMap((object): Branch[] => {
    const pair = pairs.get(object.id)
    const difference = pair && differenceOf(object.prototype?.config ?? [], pair)
    return difference ? [[placeOf(object), difference]] : []
  })
  return { ...treeOf(differences), changed: false }
})
