import type { GivenVaultPasswords } from '../../../shared/vault.ts'
import type { Release, Task } from '../../bundles/fuel/model.ts'

/** A plugin as one run uses it. */
export interface Payload {
  /** The immutable copy. */
  root: string
  topFolder: string
  release: Release
}

/** Files to read from the plugin or the master, by their path below its root, and where they go on each host. */
export interface Transfer {
  origin: 'plugin' | 'master'
  member: string
  dst: string
}

interface PluginWork {
  payload: Payload
  /** The master's name, if the work involves it. It must prove not to be this machine first. */
  master: string | null
}

interface Delivery extends PluginWork {
  type: 'delivery'
}

export interface Hook extends PluginWork {
  type: 'hook'
  task: Task
  priority: number
  transfers: Transfer[]
}

/** The text of astute.yaml: what all hosts share, and each host's own first lines. */
export interface Astute {
  common: string
  byHost: [host: string, text: string][]
  secrets: string[]
}

/** Everything is settled at launch, so a setting saved meanwhile does not change a run under way. */
export interface PluginsState {
  clusterId: number
  folder: string
  astute: Astute
  steps: Record<string, Delivery | Hook>
  vaultPasswords?: GivenVaultPasswords
}
