/** One entry of a play's `vars_prompt`. */
export interface VariablePrompt {
  name: string
  label: string
  private: boolean
  confirm: boolean
  /** May be a template. */
  default: string | null
  /** The play gets a hash of the answer. */
  hash: { algorithm: string; salt: string | null; saltSize: number | null } | null
}

export interface Playbook {
  /** From the root of the folder. */
  path: string
  /** The name of its first play. */
  title: string
  /** The host patterns of each play, imported ones included. Null if only Ansible can tell which hosts they select. */
  patterns: string[][] | null
  prompts: VariablePrompt[]
}

export interface PlaybookFolder {
  playbooks: Playbook[]
  /** Files and folders that look like inventory sources. */
  inventories: string[]
}
