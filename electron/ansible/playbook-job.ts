import type { Mapping } from '../../shared/value.ts'

/** A host of the inventory whose stored connection settings apply. */
export interface JobHost {
  id: number
  /** Its name in the inventory. */
  name: string
}

export type PluginKind =
  'action' | 'callback' | 'collections' | 'filter' | 'lookup' | 'module_utils' | 'modules' | 'roles' | 'vars'

/** One start of `ansible-playbook`, as a planner describes it. It says nothing of how or where it is started. */
export interface PlaybookJob {
  /** The working directory: a bundle's root. Its `ansible.cfg` outranks our speed defaults. */
  projectDir: string
  /** Absolute paths. */
  playbooks: string[]
  /** Ansible's JSON inventory, `{ all: { hosts, children, vars } }`. Connection variables are added to it. */
  inventory: Mapping
  /**
   * More files beside the inventory, by relative path, such as `group_vars/web.yml`. Each `sources/NAME/inventory.yml` is
   * read as a further source, in the order given, and may have variable folders of its own.
   */
  inventoryFiles?: Record<string, string>
  hosts: JobHost[]
  extraVars: Mapping
  /** More of them, each as typed after `-e`. They outrank `extraVars`, and reach Ansible in no argument. */
  typedVariables?: string[]
  /** Names or patterns. An empty list runs on no host. */
  limit?: string[]
  tags?: string
  /** Further arguments of `ansible-playbook`, one to an item. */
  args?: string[]
  env?: Record<string, string>
  /** Unix sockets of the console, by the environment variable that gets the path. They are forwarded to an execution node. */
  sockets?: Record<string, string>
  /** Folders to search ahead of the project's own, which stay on the path. */
  pluginPaths?: Partial<Record<PluginKind, string[]>>
  /** The `ansible-playbook` to run, if not the console's usual one. */
  executable?: string
  verbosity?: number
  forks?: number
  /** Passwords for vault values not made by `vaulted`. They reach Ansible through no file, argument or variable. */
  vaultPasswords?: { id: string; password: string }[]
  /** Texts to mask in the log and the events. */
  secrets: string[]
}
