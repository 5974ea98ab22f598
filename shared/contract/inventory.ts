import { z } from 'zod'
import { id } from '../model.ts'
import { problem } from '../schemas.ts'
import { givenVaultPasswords, vaultId } from '../vault.ts'
import { command, nothing, query } from './method.ts'

const names = z.array(z.string())
const inCluster = z.strictObject({ clusterId: id })

export const variableOwner = z.strictObject({ type: z.enum(['group', 'host']), name: z.string() })
export type VariableOwner = z.infer<typeof variableOwner>

const importRequest = z.strictObject({
  /** Absolute paths of files and folders, in Ansible's order. */
  sources: z.array(z.string().min(1)).min(1).max(100),
  /** The cluster to fill, or the name of a new plain one. */
  into: z.union([inCluster, z.strictObject({ name: z.string().trim() })]),
  vaultPasswords: givenVaultPasswords.default({}),
  /** Lets `ansible-inventory` run the scripts and plugins among the sources. */
  runDynamic: z.boolean().default(false),
})
export type ImportRequest = z.infer<typeof importRequest>

/** One line of an import's preview. It names variables, and never shows their values. */
export const inventoryChange = z.object({
  change: z.enum(['added', 'removed', 'changed']),
  type: z.enum(['group', 'host']),
  name: z.string(),
  detail: z.string(),
})
export type InventoryChange = z.infer<typeof inventoryChange>

export const importPreview = z.object({
  hostCount: z.int(),
  groupCount: z.int(),
  changes: z.array(inventoryChange),
  warnings: z.array(problem),
  /** Pass it to `inventory.import` to be sure of importing just this. */
  fingerprint: z.string(),
})
export type ImportPreview = z.infer<typeof importPreview>

export const groupSummary = z.object({
  name: z.string(),
  children: names,
  /** With those of its descendants. */
  hostCount: z.int(),
  variableCount: z.int(),
})
export type GroupSummary = z.infer<typeof groupSummary>

export const inventoryOverview = z.object({ revision: z.int(), sources: names, groups: z.array(groupSummary) })
export type InventoryOverview = z.infer<typeof inventoryOverview>

export const inventoryHost = z.object({ id, name: z.string(), enabled: z.boolean(), groups: names })
export type InventoryHostRow = z.infer<typeof inventoryHost>

/** `file` is null for inline variables. `value` is YAML, with passwords hidden. */
const setting = z.object({ owner: variableOwner, file: z.string().nullable(), value: z.string() })
export const effectiveVariable = setting.extend({ name: z.string(), overrides: z.array(setting) })
export type EffectiveVariable = z.infer<typeof effectiveVariable>

export const variableLayer = z.object({
  file: z.string().nullable(),
  /** YAML in which `<hidden 1>` and the like stand for passwords. Left as they are, they keep their values. */
  text: z.string(),
  /** A wholly encrypted file cannot be edited. */
  encrypted: z.boolean(),
})
export type VariableLayer = z.infer<typeof variableLayer>

export const vaultSummary = z.object({ id: z.string(), stored: z.boolean(), asked: z.boolean(), used: z.boolean() })
export type VaultSummary = z.infer<typeof vaultSummary>

export const inventoryMethods = {
  'inventory.previewImport': command({
    about: 'Say what inventory.import would change',
    access: 'admin',
    input: importRequest,
    output: importPreview,
  }),
  'inventory.import': command({
    about: 'Import Ansible inventory sources as a new plain cluster, or into a plain or TDP one',
    access: 'admin',
    input: importRequest.extend({
      /** Store the passwords given. Otherwise they are asked at launch. */
      storePasswords: z.boolean().default(false),
      fingerprint: z.string().optional(),
    }),
    output: importPreview.omit({ fingerprint: true }).extend({ clusterId: id }),
  }),
  'inventory.export': command({
    about: "Write a cluster's inventory to a new or empty folder that Ansible can read",
    access: 'admin',
    input: inCluster.extend({ folder: z.string().min(1), vaultPasswords: givenVaultPasswords.default({}) }),
    output: z.object({ folder: z.string(), fileCount: z.int() }),
  }),
  'inventory.get': query({ about: "A cluster's inventory groups", input: inCluster, output: inventoryOverview }),
  'inventory.hosts': query({
    about: "The hosts of a group or an Ansible pattern, in Ansible's order",
    input: inCluster.extend({ group: z.string().optional(), pattern: z.string().max(10_000).optional() }),
    output: z.array(inventoryHost),
  }),
  'inventory.effective': query({
    about: 'The variables that a host gets, each with the group or file that decided it',
    input: inCluster.extend({ host: z.string() }),
    output: z.array(effectiveVariable),
  }),
  'inventory.variables': query({
    about: 'The variables set on one group or host: inline first, then each of its files',
    input: inCluster.extend({ owner: variableOwner }),
    output: z.object({ revision: z.int(), layers: z.array(variableLayer) }),
  }),
  'inventory.saveVariables': command({
    about: 'Replace one layer of inventory.variables, by its place in that list',
    input: inCluster.extend({ owner: variableOwner, layer: z.int().min(0), text: z.string(), revision: z.int() }),
    output: nothing,
  }),
  'inventory.saveGroup': command({
    about: 'Create a group, or set the direct hosts and child groups of one',
    input: inCluster.extend({
      name: z.string().trim(),
      create: z.boolean().default(false),
      hosts: names.optional(),
      children: names.optional(),
      /** For a new group. */
      parent: z.string().optional(),
    }),
    output: nothing,
  }),
  'inventory.deleteGroup': command({
    about: 'Delete a group with its variables. Its hosts and child groups stay',
    input: inCluster.extend({ name: z.string() }),
    output: nothing,
  }),
  'vaults.list': query({
    about: "A cluster's vault ids, and whether each password is stored or asked at launch",
    input: inCluster,
    output: z.array(vaultSummary),
  }),
  'vaults.set': command({
    about: 'Store a vault password, or with a null password have it asked at launch',
    input: inCluster.extend({ id: vaultId, password: z.string().trim().min(1).max(10_000).nullable() }),
    output: nothing,
  }),
  'vaults.remove': command({
    about: 'Forget a vault id and its password',
    input: inCluster.extend({ id: vaultId }),
    output: nothing,
  }),
}
