import { dirname, isAbsolute } from 'node:path'
import { entriesOf, isMapping, kindOf, mappingOf, unsafe, type Mapping, type Value } from '../../../shared/value.ts'
import type { GivenVaultPasswords } from '../../../shared/vault.ts'
import { mergeVariables } from '../../formats/inventory/builder.ts'
import { UNGROUPED, pathOfFile, type Inventory, type InventoryHost } from '../../formats/inventory/model.ts'
import { secretTexts, secretValuesOf } from '../../formats/inventory/secrets.ts'
import { fileText, inventoryDocument } from '../../formats/inventory/write.ts'
import { writeYaml } from '../../formats/yaml/write.ts'
import type { Store } from '../../store/store.ts'
import { loadInventory, narrowInventory } from '../../topology/inventory/stored.ts'
import { knownPasswords } from '../../topology/inventory/vaults.ts'
import type { PlaybookJob } from '../playbook-job.ts'

export type JobInventory = Required<
  Pick<PlaybookJob, 'inventory' | 'inventoryFiles' | 'hosts' | 'vaultPasswords' | 'secrets'>
>

export interface JobInventoryOptions {
  /** Names of the only hosts to include. Every group stays. */
  only?: readonly string[]
  /** Names of hosts to include even if they are disabled. */
  evenDisabled?: readonly string[]
  /** From the launch request, in addition to the stored ones. */
  vaultPasswords?: GivenVaultPasswords
}

/** Variables such as `{{ inventory_dir }}/keys/deploy` must still lead to the operator's own folder. */
function withOrigin(host: InventoryHost): InventoryHost {
  if (!host.source || !isAbsolute(host.source)) return host
  const origin = { inventory_file: unsafe(host.source), inventory_dir: unsafe(dirname(host.source)) }
  return { ...host, vars: mergeVariables(origin, host.vars) }
}

export function needsYaml(subject: Value): boolean {
  if (Array.isArray(subject)) return subject.some(needsYaml)
  if (!isMapping(subject)) return kindOf(subject) === 'date'
  return entriesOf(subject).some(([key, item]) => typeof key !== 'string' || needsYaml(item))
}

/** JSON is much faster for Ansible to read, but turns dates and numeric keys into text. A YAML source sets those again. */
function typedSource({ hosts, groups }: Inventory): Record<string, string> {
  const typed = (holders: { name: string; vars: Mapping }[]): [string, Mapping][] =>
    holders
      .filter(({ vars }) => needsYaml(vars))
      .map(({ name, vars }) => [name, mappingOf(entriesOf(vars).filter(([, value]) => needsYaml(value)))])
  const sections = new Map(typed(groups).map(([name, vars]): [string, Mapping] => [name, { vars }]))
  const ofHosts = typed(hosts)
  if (ofHosts.length > 0) sections.set(UNGROUPED, { ...sections.get(UNGROUPED), hosts: mappingOf(ofHosts) })
  return sections.size > 0 ? { 'sources/typed/inventory.yml': writeYaml(mappingOf(sections)) } : {}
}

/** Each later folder becomes a source of its own, which gives its files the precedence that they had. */
function variableFiles({ files }: Inventory): Record<string, string> {
  return Object.fromEntries(
    files.flatMap((file) => {
      if (file.folder === 0) return [[pathOfFile(file), fileText(file)]]
      const folder = `sources/${file.folder}`
      return [
        [`${folder}/inventory.yml`, 'all:\n'],
        [`${folder}/${pathOfFile(file)}`, fileText(file)],
      ]
    }),
  )
}

/** The part of a `PlaybookJob` that a plain or TDP cluster supplies, for its enabled hosts. */
export function jobInventory(store: Store, clusterId: number, options: JobInventoryOptions = {}): JobInventory {
  const stored = loadInventory(store, clusterId)
  const only = options.only && new Set(options.only)
  const evenDisabled = new Set(options.evenDisabled)
  const inventory = narrowInventory(
    stored,
    ({ name, enabled }) => (enabled || evenDisabled.has(name)) && (only?.has(name) ?? true),
  )
  const passwords = knownPasswords(store, clusterId, options.vaultPasswords)
  return {
    inventory: inventoryDocument({ ...inventory, hosts: inventory.hosts.map(withOrigin) }),
    inventoryFiles: { ...typedSource(inventory), ...variableFiles(inventory) },
    hosts: inventory.hosts.map(({ name }) => ({ id: stored.hosts.get(name)!.id, name })),
    vaultPasswords: [...passwords],
    secrets: secretTexts(secretValuesOf(inventory), passwords),
  }
}
