import { z } from 'zod'
import { id } from '../model.ts'
import { plan } from '../plan.ts'
import { problem } from '../schemas.ts'
import { planRow, selection } from '../tdp.ts'
import { givenVaultPasswords } from '../vault.ts'
import { description } from './clusters.ts'
import { command, nothing, query } from './method.ts'

const path = z.string().min(1)
/** Loaded collections, core first. A later one overrides an earlier one. */
const bundleIds = z.array(id).min(1, 'Choose at least one collection.').max(50)

const newTdpCluster = z.strictObject({
  name: z.string().trim(),
  description: description.default(''),
  bundleIds,
  /** Absolute paths of inventory files and folders, in Ansible's order. */
  sources: z.array(path).max(100).default([]),
  /** Read each collection's `topology.ini` after the sources. */
  withTopologies: z.boolean().default(false),
  vaultPasswords: givenVaultPasswords.default({}),
  storePasswords: z.boolean().default(false),
  runDynamic: z.boolean().default(false),
  /** By default, the folder of an `ansible.cfg` beside or above the first source. */
  siteFolder: path.optional(),
  /** An existing `tdp_vars` folder. */
  variablesFolder: path.optional(),
})
export type NewTdpCluster = z.infer<typeof newTdpCluster>

const tdpChanges = z.strictObject({
  clusterId: id,
  bundleIds: bundleIds.optional(),
  siteFolder: path.nullable().optional(),
  /** An `ansible-playbook`, its folder or its virtual environment. Null takes the console's. */
  ansible: path.nullable().optional(),
})
export type TdpChanges = z.infer<typeof tdpChanges>

const tdpOverview = z.object({
  collections: z.array(z.object({ bundleId: id, name: z.string(), version: z.string() })),
  siteFolder: z.string().nullable(),
  ansible: z.string().nullable(),
  hosts: z.array(z.string()),
  /** The whole DAG. Each step's id is its operation. */
  graph: plan,
  /** `node` is the graph node whose place an operation takes, and null for a special action. */
  operations: z.array(
    z.object({ name: z.string(), service: z.string(), node: z.string().nullable(), noop: z.boolean() }),
  ),
  staleNodes: z.array(z.string()),
  warnings: z.array(problem),
})
export type TdpOverview = z.infer<typeof tdpOverview>

export const tdpMethods = {
  'tdp.create': command({
    about: 'Create a TDP cluster from an ordered list of collections and an inventory',
    access: 'admin',
    input: newTdpCluster,
    output: z.object({ id }),
  }),
  'tdp.update': command({
    about: "Change a TDP cluster's collections, site folder or Ansible",
    access: 'admin',
    input: tdpChanges,
    output: nothing,
  }),
  'tdp.get': query({
    about: "A TDP cluster's collections, operations, graph and lint warnings",
    input: z.strictObject({ clusterId: id }),
    output: tdpOverview,
  }),
  'tdp.rows': query({
    about: "The rows of a TDP plan in tdp-lib's order, and their editable text",
    access: 'operator',
    input: z.strictObject({ clusterId: id, selection }),
    output: z.object({ operations: z.array(planRow), text: z.string(), warnings: z.array(z.string()) }),
  }),
}
