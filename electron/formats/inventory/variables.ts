import { entriesOf, keyText, lookUp, type Mapping, type Value } from '../../../shared/value.ts'
import { groupsOfHost, indexGroups, rankGroups } from './groups.ts'
import { ALL, PRIORITY, type Inventory, type Owner, type VariableFile } from './model.ts'

/** One place that sets variables. */
export interface Layer {
  owner: Owner
  /** Absent for inline variables. */
  file?: VariableFile
  vars: Mapping
}

/** A value, untemplated, with the group or host and the file that set it. */
export interface Decision extends Omit<Layer, 'vars'> {
  value: Value
}

/** From the weakest to the strongest: groups inline, `group_vars/`, hosts inline, `host_vars/`. */
export function layersOf(inventory: Inventory): Layer[] {
  const groups = rankGroups(inventory)
  const ranks = new Map(groups.map(({ name }, rank) => [name, rank]))
  const fromFile = (file: VariableFile): Layer => ({ owner: file.owner, file, vars: file.vars })
  const groupFiles = inventory.files
    .filter(({ owner }) => owner.type === 'group' && ranks.has(owner.name))
    .sort(
      (left, right) =>
        Number(left.owner.name !== ALL) - Number(right.owner.name !== ALL) ||
        left.folder - right.folder ||
        ranks.get(left.owner.name)! - ranks.get(right.owner.name)!,
    )
  const hostNames = new Set(inventory.hosts.map(({ name }) => name))
  const hostFiles = inventory.files
    .filter(({ owner }) => owner.type === 'host' && hostNames.has(owner.name))
    .sort((left, right) => left.folder - right.folder)
  return [
    ...groups.map(({ name, vars }): Layer => ({ owner: { type: 'group', name }, vars })),
    ...groupFiles.map(fromFile),
    ...inventory.hosts.map(({ name, vars }): Layer => ({ owner: { type: 'host', name }, vars })),
    ...hostFiles.map(fromFile),
  ]
}

/** Ansible takes an inline priority out of the group's variables. */
function isPriority({ owner, file }: Layer, name: string): boolean {
  return name === PRIORITY && owner.type === 'group' && !file
}

/** One variable for every host that has it, by host name, in time linear in the inventory. */
export function resolveVariable(
  inventory: Inventory,
  name: string,
  layers = layersOf(inventory),
): Map<string, Decision> {
  const index = indexGroups(inventory)
  const decisions = new Map<string, Decision>()
  const settled = new Set<string>()
  for (const layer of layers.toReversed()) {
    const value = lookUp(layer.vars, name)
    if (value === undefined || isPriority(layer, name)) continue
    const decision = { owner: layer.owner, file: layer.file, value }
    const decide = (host: string): unknown => decisions.has(host) || decisions.set(host, decision)
    if (layer.owner.type === 'host') decide(layer.owner.name)
    const waiting = layer.owner.type === 'group' ? [layer.owner.name] : []
    for (const group of waiting) {
      if (settled.has(group)) continue
      settled.add(group)
      index.get(group)!.hosts.forEach(decide)
      waiting.push(...index.get(group)!.children)
    }
  }
  return decisions
}

/** Every variable of one host, each with all the places that set it: the winner first, then those that it overrides. */
export function variablesOfHost(inventory: Inventory, host: string): Map<string, Decision[]> {
  const groups = groupsOfHost(inventory, host)
  const variables = new Map<string, Decision[]>()
  for (const layer of layersOf(inventory)) {
    const { owner, file } = layer
    if (owner.type === 'host' ? owner.name !== host : !groups.has(owner.name)) continue
    for (const [key, value] of entriesOf(layer.vars)) {
      const name = keyText(key)
      if (!isPriority(layer, name)) variables.set(name, [{ owner, file, value }, ...(variables.get(name) ?? [])])
    }
  }
  return variables
}
