import type {
  EffectiveVariable,
  InventoryHostRow,
  InventoryOverview,
  VariableLayer,
} from '../../../shared/contract/inventory.ts'
import { Refusal } from '../../../shared/problem.ts'
import { entriesOf, type Mapping } from '../../../shared/value.ts'
import { byCodePoint } from '../../../shared/words.ts'
import { holdersOf, hostsOfGroup, indexGroups } from '../../formats/inventory/groups.ts'
import { ALL, pathOfFile, sameOwner, type Inventory, type Owner } from '../../formats/inventory/model.ts'
import { hostMatcher } from '../../formats/inventory/patterns.ts'
import { isSecretName, mapScalars } from '../../formats/inventory/secrets.ts'
import { variablesOfHost, type Decision, type Layer } from '../../formats/inventory/variables.ts'
import { writeYaml } from '../../formats/yaml/write.ts'
import { hideSecrets } from './hidden-values.ts'
import type { StoredInventory } from './stored.ts'

export function requireOwner(inventory: Inventory, { type, name }: Owner): { vars: Mapping } {
  const found = (type === 'group' ? inventory.groups : inventory.hosts).find((owner) => owner.name === name)
  if (found) return found
  throw new Refusal('not-found', `The inventory has no ${type} named ${name}.`)
}

/** Inline first, then its files from the weakest. */
export function layersOfOwner(inventory: Inventory, owner: Owner): Layer[] {
  const files = inventory.files.filter((file) => sameOwner(file.owner, owner))
  return [
    { owner, vars: requireOwner(inventory, owner).vars },
    ...files.map((file) => ({ owner, file, vars: file.vars })),
  ]
}

/** Whether the variables come from a wholly encrypted file: their own, or for inline ones a source. */
export function wasEncrypted(inventory: Inventory, { file }: Pick<Layer, 'file'>): boolean {
  return (file ?? inventory).vaultText !== undefined
}

function fileLabel({ file }: Pick<Layer, 'file'>): string | null {
  if (!file) return null
  return file.folder > 0 ? `${pathOfFile(file)} (folder ${file.folder + 1})` : pathOfFile(file)
}

export function overviewOf({ inventory, revision, sources }: StoredInventory): InventoryOverview {
  const index = indexGroups(inventory)
  const files = Map.groupBy(inventory.files, ({ owner }) => (owner.type === 'group' ? owner.name : undefined))
  const groups = inventory.groups.map(({ name, children, vars }) => ({
    name,
    children,
    hostCount: hostsOfGroup(index, name).length,
    variableCount: [{ vars }, ...(files.get(name) ?? [])].reduce((sum, layer) => sum + entriesOf(layer.vars).length, 0),
  }))
  return { revision, sources, groups }
}

export function hostRows(
  { inventory, hosts }: StoredInventory,
  choice: { group?: string; pattern?: string },
): InventoryHostRow[] {
  const { group = ALL, pattern } = choice
  requireOwner(inventory, { type: 'group', name: group })
  const members = hostsOfGroup(indexGroups(inventory), group)
  const inGroup = new Set(members)
  const names = pattern ? hostMatcher(inventory)(pattern).filter((name) => inGroup.has(name)) : members
  const groupsOf = holdersOf(inventory.groups, 'hosts')
  return names.map((name) => ({ ...hosts.get(name)!, groups: groupsOf.get(name) ?? [] }))
}

export function effectiveVariables(inventory: Inventory, host: string): EffectiveVariable[] {
  requireOwner(inventory, { type: 'host', name: host })
  const describe = (name: string, decision: Decision): EffectiveVariable['overrides'][number] => {
    const whollySecret = isSecretName(name) || wasEncrypted(inventory, decision)
    const shown = mapScalars(decision.value, (scalar, secret) => (secret ? '<hidden>' : scalar), whollySecret)
    return { owner: decision.owner, file: fileLabel(decision), value: writeYaml(shown).trimEnd() }
  }
  return [...variablesOfHost(inventory, host)]
    .sort(([left], [right]) => byCodePoint(left, right))
    .map(([name, [winner, ...losers]]) => ({
      name,
      ...describe(name, winner!),
      overrides: losers.map((loser) => describe(name, loser)),
    }))
}

export function editableLayers(inventory: Inventory, owner: Owner): VariableLayer[] {
  return layersOfOwner(inventory, owner).map((layer) => {
    const encrypted = layer.file?.vaultText !== undefined
    const text =
      entriesOf(layer.vars).length > 0 ? writeYaml(hideSecrets(layer.vars, wasEncrypted(inventory, layer)).shown) : ''
    return { file: fileLabel(layer), text, encrypted }
  })
}
