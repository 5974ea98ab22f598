import { entriesOf, keyText, mappingOf, type Entry, type Mapping, type Value } from '../../../shared/value.ts'
import { writeYaml } from '../yaml/write.ts'
import { mergeVariables } from './builder.ts'
import { depthsOf, indexGroups } from './groups.ts'
import { ALL, UNGROUPED, pathOfFile, type Inventory, type InventoryGroup, type VariableFile } from './model.ts'
import { layersOf, resolveVariable } from './variables.ts'

/** Children below this depth are listed beside their parent's hosts, since YAML readers limit nesting. */
const DEEPEST_NESTING = 30

function sections(parts: Record<string, Entry[]>): Value {
  const filled = Object.entries(parts).filter(([, entries]) => entries.length > 0)
  return filled.length > 0 ? Object.fromEntries(filled.map(([name, entries]) => [name, mappingOf(entries)])) : null
}

/**
 * The layout of a YAML or JSON source that keeps the order of groups and hosts, which patterns depend on: each group
 * with its hosts and variables, then `all` with the tree of children.
 */
export function inventoryDocument(inventory: Inventory): Mapping {
  const [all, ungrouped, ...named] = inventory.groups as [InventoryGroup, InventoryGroup, ...InventoryGroup[]]
  const names = inventory.hosts.map(({ name }) => name)
  const mentioned = [...new Set([ungrouped, ...named].flatMap(({ hosts }) => hosts))]
  // Ansible takes hosts out of `ungrouped` again once they have another group, so listing all there only sets their order.
  const opening = mentioned.every((name, index) => name === names[index]) ? ungrouped : { ...ungrouped, hosts: names }

  const [index, depths] = [indexGroups(inventory), depthsOf(inventory.groups)]
  const unwritten = new Map(inventory.hosts.map(({ name, vars }) => [name, vars]))
  const hostEntry = (name: string): Entry => {
    const vars = unwritten.get(name) ?? {}
    unwritten.delete(name)
    return [name, entriesOf(vars).length > 0 ? vars : null]
  }
  const expanded = new Set<string>()
  const isDeep = (name: string): boolean => depths.get(name)! > DEEPEST_NESTING
  const branch = (name: string): Entry => {
    if (expanded.has(name) || isDeep(name)) return [name, null]
    expanded.add(name)
    return [name, sections({ children: index.get(name)!.children.map(branch) })]
  }
  const definition = ({ name, hosts, vars, children }: InventoryGroup): Entry => [
    name,
    sections({
      hosts: hosts.map(hostEntry),
      vars: entriesOf(vars),
      children: name === ALL || isDeep(name) ? children.map(branch) : [],
    }),
  ]
  return mappingOf([opening, ...named, all].map(definition).filter(([name, body]) => body || name !== UNGROUPED))
}

/** A wholly encrypted file is written as it was read. */
export function fileText({ vars, vaultText }: VariableFile): string {
  return vaultText ?? writeYaml(vars)
}

/** Files of several folders, renumbered to sort in their order of precedence within one. */
function inOneFolder(files: readonly VariableFile[]): VariableFile[] {
  const byOwner = Map.groupBy(
    files.toSorted((left, right) => left.folder - right.folder),
    ({ owner }) => pathOfFile({ owner, suffix: '' }),
  )
  return [...byOwner.values()].flatMap((own) => {
    const place = (index: number): string => String(index + 1).padStart(String(own.length).length, '0')
    const spread = new Set(own.map(({ folder }) => folder)).size > 1
    return own.map((file, index) => ({ ...file, folder: 0, suffix: spread ? `/${place(index)}.yml` : file.suffix }))
  })
}

/**
 * The same values from one folder of variable files. A later folder's group outranks an earlier folder's deeper one, which
 * one folder cannot express, so such values are set on the hosts. If one was encrypted, the whole source must then be.
 */
export function withOneFolder(inventory: Inventory): Inventory {
  if (inventory.files.every(({ folder }) => folder === 0)) return inventory
  const merged = { ...inventory, files: inOneFolder(inventory.files) }
  const [before, after] = [layersOf(inventory), layersOf(merged)]
  const later = inventory.files.filter(({ owner, folder }) => owner.type === 'group' && folder > 0)
  const pins = new Map<string, Entry[]>()
  for (const name of new Set(later.flatMap(({ vars }) => entriesOf(vars).map(([key]) => keyText(key))))) {
    const now = resolveVariable(merged, name, after)
    for (const [host, { value, file }] of resolveVariable(inventory, name, before)) {
      if (now.get(host)?.value === value) continue
      pins.set(host, [...(pins.get(host) ?? []), [name, value]])
      merged.vaultText ??= file?.vaultText
    }
  }
  const hosts = merged.hosts.map((host) => ({
    ...host,
    vars: mergeVariables(host.vars, mappingOf(pins.get(host.name) ?? [])),
  }))
  return { ...merged, hosts }
}
