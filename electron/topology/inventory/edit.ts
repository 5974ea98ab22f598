import { Refusal, refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { isMapping, type Mapping } from '../../../shared/value.ts'
import { listed } from '../../../shared/words.ts'
import { indexGroups, refuseBadPriority, refuseLoop } from '../../formats/inventory/groups.ts'
import { ALL, UNGROUPED, sameOwner, type Inventory, type Owner } from '../../formats/inventory/model.ts'
import { readYaml } from '../../formats/yaml/read.ts'
import type { Store } from '../../store/store.ts'
import { refuseIfLocked } from '../concerns/locks.ts'
import { hideSecrets, restoreSecrets } from './hidden-values.ts'
import { loadInventory, saveInventory, type StoredInventory } from './stored.ts'
import { layersOfOwner, requireOwner, wasEncrypted } from './view.ts'

const GROUP_NAME = /^[a-z_][\w.-]{0,199}$/i

interface GroupChanges {
  name: string
  create: boolean
  hosts?: string[]
  children?: string[]
  parent?: string
}

function edit(store: Store, clusterId: number, change: (stored: StoredInventory) => Inventory): void {
  store.transaction(() => {
    const stored = loadInventory(store, clusterId)
    refuseIfLocked(store, stored.cluster)
    saveInventory(store, clusterId, change(stored), stored.sources)
  })
}

function readVariables(text: string): Mapping {
  const vars = readYaml(text, { file: 'Variables', dialect: 'ansible' }).value ?? {}
  if (isMapping(vars)) return vars
  throw new Refusal('invalid', 'Write each variable as "name: value".')
}

export function saveVariables(
  store: Store,
  clusterId: number,
  { owner, layer, text, revision }: { owner: Owner; layer: number; text: string; revision: number },
): void {
  edit(store, clusterId, ({ inventory, revision: present }) => {
    if (revision !== present)
      throw new Refusal('conflict', 'The inventory has changed since these variables were opened. Open them again.')
    const edited = layersOfOwner(inventory, owner)[layer]
    if (!edited) throw new Refusal('not-found', `${owner.name} has no layer ${layer}.`)
    const { file } = edited
    if (file?.vaultText)
      throw new Refusal('invalid', 'This file is encrypted. Change it with ansible-vault and import it again.')
    const encrypted = wasEncrypted(inventory, edited)
    const vars = restoreSecrets(readVariables(text), hideSecrets(edited.vars, encrypted).hidden, encrypted)
    if (!file && owner.type === 'group') refuseBadPriority(vars)
    const holder = file ?? requireOwner(inventory, owner)
    const replaced = <Holder>(holders: Holder[]): Holder[] =>
      holders.map((one) => (one === holder ? { ...one, vars } : one))
    return {
      ...inventory,
      hosts: replaced(inventory.hosts),
      groups: replaced(inventory.groups),
      files: replaced(inventory.files),
    }
  })
}

function groupProblems({ inventory, hosts }: StoredInventory, changes: GroupChanges): Problem[] {
  const { name, create } = changes
  const groups = indexGroups(inventory)
  const unknownHosts = (changes.hosts ?? []).filter((host) => !hosts.has(host))
  const unknownGroups = [...(changes.children ?? []), changes.parent ?? ALL].filter((group) => !groups.has(group))
  const faults: [field: string, atFault: boolean, message: string][] = [
    [
      'name',
      create && !GROUP_NAME.test(name),
      'Use letters, digits, "_", "-" and ".", and start with a letter or "_".',
    ],
    ['name', create && groups.has(name), `There is already a group named ${name}.`],
    ['name', create && hosts.has(name), `A host is named ${name}, so a play for the group would run on it alone.`],
    ['name', !create && !groups.has(name), `There is no group named ${name}.`],
    ['name', name === ALL || name === UNGROUPED, `Ansible itself decides what ${name} holds.`],
    ['hosts', unknownHosts.length > 0, `Not in this cluster: ${listed(unknownHosts)}.`],
    ['children', unknownGroups.length > 0, `There is no group named ${listed(unknownGroups)}.`],
    [
      'children',
      changes.children?.includes(UNGROUPED) || changes.parent === UNGROUPED,
      `${UNGROUPED} cannot be nested.`,
    ],
  ]
  return faults.filter(([, atFault]) => atFault).map(([field, , message]) => ({ field, message }))
}

export function saveGroup(store: Store, clusterId: number, changes: GroupChanges): void {
  edit(store, clusterId, (stored) => {
    refuseIfAny(groupProblems(stored, changes), 'The group was not saved.')
    const { name, parent = ALL } = changes
    const groups = new Map(indexGroups(stored.inventory))
    const before = groups.get(name) ?? { name, hosts: [], children: [], vars: {} }
    const [hosts, children] = [new Set(changes.hosts ?? before.hosts), new Set(changes.children ?? before.children)]
    groups.set(name, { ...before, hosts: [...hosts], children: [...children] })
    if (changes.create)
      groups.set(parent, { ...groups.get(parent)!, children: [...groups.get(parent)!.children, name] })
    for (const child of children) refuseLoop(groups, name, child)
    // A group that gains a parent is no longer at the top.
    const all = groups.get(ALL)!
    const gained = children.difference(new Set(before.children))
    groups.set(ALL, { ...all, children: all.children.filter((child) => !gained.has(child)) })
    return { ...stored.inventory, groups: [...groups.values()] }
  })
}

export function deleteGroup(store: Store, clusterId: number, name: string): void {
  edit(store, clusterId, ({ inventory }) => {
    const owner: Owner = { type: 'group', name }
    requireOwner(inventory, owner)
    if (name === ALL || name === UNGROUPED) throw new Refusal('invalid', `Every inventory has the group ${name}.`)
    return {
      ...inventory,
      groups: inventory.groups
        .filter((group) => group.name !== name)
        .map((group) => ({ ...group, children: group.children.filter((child) => child !== name) })),
      files: inventory.files.filter((file) => !sameOwner(file.owner, owner)),
    }
  })
}
