/** One entry of a file in `tdp_lib_dag/`. */
export interface DagEntry {
  name: string
  dependsOn: string[]
  /** Only a remark: a node is a noop exactly when no collection has its playbook. */
  flaggedNoop: boolean
  file: string
  line: number
}

export interface Playbook {
  name: string
  /** The `hosts` of each play. */
  patterns: string[][]
  canLimit: boolean
}

/** What one collection defines. Plain JSON. */
export interface TdpCollection {
  /** The name of its folder. */
  name: string
  /** `namespace.name`, by which playbooks refer to its roles and plugins. */
  galaxyName: string | null
  /** `requires_ansible` of `meta/runtime.yml`. */
  requiresAnsible: string | null
  entries: DagEntry[]
  playbooks: Playbook[]
}

export const DAG_FOLDER = 'tdp_lib_dag'
export const PLAYBOOKS_FOLDER = 'playbooks'
export const DEFAULTS_FOLDER = 'tdp_vars_defaults'
