import { readSetting, writeSetting } from '../store/settings.ts'
import type { Store } from '../store/store.ts'

export interface AnsibleSettings {
  /** The `ansible-playbook` that the operator chose. Null takes the first one found. */
  executable: string | null
  /** The most hosts that one job works on at once, where its project does not say. */
  mostForks: number
}

export function ansibleSettings(store: Store): AnsibleSettings {
  return { executable: null, mostForks: 25, ...readSetting<Partial<AnsibleSettings>>(store, 'ansible') }
}

export function changeAnsibleSettings(store: Store, changes: Partial<AnsibleSettings>): void {
  writeSetting(store, 'ansible', { ...readSetting<Partial<AnsibleSettings>>(store, 'ansible'), ...changes })
}
