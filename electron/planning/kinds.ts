import { actionKind } from './actions/action-kind.ts'
import { commandKind, factsKind } from './ad-hoc/ad-hoc-kinds.ts'
import { operationsKind } from './operations/operations-kind.ts'
import { pluginsKind } from './plugins/plugins-kind.ts'
import { withPlugins } from './plugins/with-plugins.ts'
import { rebootKind } from './reboot/reboot-kind.ts'
import type { RunKinds } from './run-kind.ts'
import { relaunchKind, templateKind } from './templates/template-kind.ts'
import { upgradeKind } from './upgrades/upgrade-kind.ts'
import { workflowKind } from './workflows/workflow-kind.ts'

export const runKinds: RunKinds = {
  action: withPlugins(actionKind),
  operations: withPlugins(operationsKind),
  plugins: pluginsKind,
  command: commandKind,
  facts: factsKind,
  reboot: rebootKind,
  template: templateKind,
  'template-relaunch': relaunchKind,
  workflow: workflowKind,
  upgrade: upgradeKind,
}
