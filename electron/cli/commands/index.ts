import type { Command } from 'commander'

/** Each top-level command, in the order of `--help`. Its module's `define` gives it a description and an action. */
export const commands: Record<string, () => Promise<{ define: (command: Command) => void }>> = {
  demo: () => import('./demo.ts'),
  bundle: () => import('./bundle.ts'),
  cluster: () => import('./cluster.ts'),
  service: () => import('./service.ts'),
  host: () => import('./host.ts'),
  inventory: () => import('./inventory.ts'),
  vault: () => import('./vault.ts'),
  mapping: () => import('./mapping.ts'),
  group: () => import('./group.ts'),
  config: () => import('./config.ts'),
  vars: () => import('./vars.ts'),
  status: () => import('./status.ts'),
  action: () => import('./action.ts'),
  connection: () => import('./connection.ts'),
  settings: () => import('./settings.ts'),
  run: () => import('./run.ts'),
  operator: () => import('./operator.ts'),
  login: () => import('./login.ts'),
  token: () => import('./token.ts'),
  audit: () => import('./audit.ts'),
  backup: () => import('./backup.ts'),
  completion: () => import('./completion.ts'),
  api: () => import('./api.ts'),
}
