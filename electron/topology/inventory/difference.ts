import type { InventoryChange } from '../../../shared/contract/inventory.ts'
import { entriesOf, keyText, sameValue, type Mapping, type Value } from '../../../shared/value.ts'
import { listed } from '../../../shared/words.ts'
import { holdersOf } from '../../formats/inventory/groups.ts'
import { pathOfFile, type Inventory, type Owner } from '../../formats/inventory/model.ts'

/** What is compared of one group or host. */
interface Facts extends Owner {
  /** Such as a group's hosts, by the word for them. */
  lists: Record<string, readonly string[]>
  /** By name, followed by the file for those that are not inline. */
  variables: Map<string, Value>
}

function factsOf(inventory: Inventory): Map<string, Facts> {
  const all = new Map<string, Facts>()
  const note = (owner: Owner, lists: Facts['lists'], vars: Mapping, place = ''): void => {
    const key = `${owner.type} ${owner.name}`
    if (!all.has(key)) all.set(key, { ...owner, lists, variables: new Map() })
    for (const [name, value] of entriesOf(vars)) all.get(key)!.variables.set(keyText(name) + place, value)
  }
  const groupsOf = holdersOf(inventory.groups, 'hosts')
  for (const { name, hosts, children, vars } of inventory.groups)
    note({ type: 'group', name }, { hosts, children }, vars)
  for (const { name, vars } of inventory.hosts)
    note({ type: 'host', name }, { groups: groupsOf.get(name)?.toSorted() ?? [] }, vars)
  for (const file of inventory.files) {
    note(file.owner, {}, file.vars, ` (${pathOfFile(file)}${file.folder > 0 ? `, folder ${file.folder + 1}` : ''})`)
  }
  return all
}

function phrase(label: string, names: Iterable<string>): string[] {
  const list = [...names]
  return list.length > 0 ? [`${label}: ${listed(list, 5)}`] : []
}

function listChanges(word: string, before: readonly string[] = [], after: readonly string[] = []): string[] {
  const [was, is] = [new Set(before), new Set(after)]
  const kept = [...was].filter((name) => is.has(name))
  const moved = after.filter((name) => was.has(name)).some((name, index) => name !== kept[index])
  return [
    ...phrase(`${word} added`, is.difference(was)),
    ...phrase(`${word} removed`, was.difference(is)),
    ...(moved ? [`${word} reordered`] : []),
  ]
}

function changesWithin(before: Facts, after: Facts): string[] {
  const words = Object.keys({ ...before.lists, ...after.lists })
  const changed = [...after.variables].filter(
    ([name, value]) => before.variables.has(name) && !sameValue(before.variables.get(name)!, value, true),
  )
  return [
    ...words.flatMap((word) => listChanges(word, before.lists[word], after.lists[word])),
    ...listChanges('variables', [...before.variables.keys()].sort(), [...after.variables.keys()].sort()),
    ...phrase(
      'variables changed',
      changed.map(([name]) => name),
    ),
  ]
}

function contentOf({ lists, variables }: Facts): string[] {
  const parts = Object.entries({ ...lists, variables: variables.keys() })
  return parts.flatMap(([word, names]) => phrase(word, names))
}

/** What is removed comes first, since that is what an operator must not miss. */
export function inventoryChanges(before: Inventory, after: Inventory): InventoryChange[] {
  const [was, is] = [factsOf(before), factsOf(after)]
  const line = (change: InventoryChange['change'], { type, name }: Facts, details: string[]): InventoryChange => ({
    change,
    type,
    name,
    detail: details.join('; '),
  })
  const changed = [...is].flatMap(([key, facts]) => {
    const details = was.has(key) ? changesWithin(was.get(key)!, facts) : []
    return details.length > 0 ? [line('changed', facts, details)] : []
  })
  return [
    ...[...was].filter(([key]) => !is.has(key)).map(([, facts]) => line('removed', facts, contentOf(facts))),
    ...changed,
    ...[...is].filter(([key]) => !was.has(key)).map(([, facts]) => line('added', facts, contentOf(facts))),
  ]
}
