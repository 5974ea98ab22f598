import type { Mapping } from '../../../shared/value.ts'

export const ALL = 'all'
export const UNGROUPED = 'ungrouped'
export const PRIORITY = 'ansible_group_priority'

/** A group or a host, as the holder of variables. */
export interface Owner {
  type: 'group' | 'host'
  name: string
}

export interface InventoryHost {
  name: string
  /** Inline: set in the source itself. */
  vars: Mapping
  /** The source that first named it, which is Ansible's `inventory_file`. A host added by hand has none. */
  source?: string
}

export interface InventoryGroup {
  name: string
  /** Its direct members. `hostsOfGroup` adds those of its descendants. */
  hosts: string[]
  children: string[]
  /** Inline: set in the source itself. Only here does `ansible_group_priority` count. */
  vars: Mapping
}

/** A file of `group_vars/` or `host_vars/`. Its owner may be one that only appears during a play. */
export interface VariableFile {
  owner: Owner
  /** What follows the owner's name in the path: `.yml`, `/secrets.yml` or nothing. */
  suffix: string
  /** Counts the source folders that hold such files, from 0. A later folder outranks an earlier one. */
  folder: number
  vars: Mapping
  /** The file as it was, if wholly encrypted. */
  vaultText?: string
}

/** Plain JSON. Every list is in Ansible's order, and every group but `all` has a parent. */
export interface Inventory {
  hosts: InventoryHost[]
  /** Starts with `all` and `ungrouped`. */
  groups: InventoryGroup[]
  files: VariableFile[]
  /** A wholly encrypted source as it was, if there was one. An export is encrypted with the same password. */
  vaultText?: string
}

export function pathOfFile({ owner, suffix }: Pick<VariableFile, 'owner' | 'suffix'>): string {
  return `${owner.type}_vars/${owner.name}${suffix}`
}

export function sameOwner(left: Owner, right: Owner): boolean {
  return left.type === right.type && left.name === right.name
}
