import type { Contract } from '../../../shared/contract/index.ts'
import type { Handlers } from '../handler.ts'
import { rebootHandlers } from './reboots.ts'
import { upgradeHandlers } from './upgrades.ts'
import { triggerHandlers } from './triggers.ts'
import { workflowHandlers } from './workflows.ts'
import { lifecycleHandlers } from './lifecycle.ts'
import { reportHandlers } from './reports.ts'
import { backupHandlers } from './backups.ts'
import { accessHandlers } from './access.ts'
import { actionHandlers } from './actions.ts'
import { bundleHandlers } from './bundles.ts'
import { configHandlers } from './config.ts'
import { connectionHandlers } from './connections.ts'
import { demoHandlers } from './demo.ts'
import { duplicateHandlers } from './duplicates.ts'
import { hostGroupHandlers } from './host-groups.ts'
import { inventoryHandlers } from './inventory.ts'
import { logHandlers } from './logs.ts'
import { nodeHandlers } from './nodes.ts'
import { pluginHandlers } from './plugins.ts'
import { runHandlers } from './runs.ts'
import { settingsHandlers } from './settings.ts'
import { tdpStatusHandlers } from './tdp-status.ts'
import { tdpVariableHandlers } from './tdp-variables.ts'
import { tdpHandlers } from './tdp.ts'
import { templateHandlers } from './templates.ts'
import { topologyHandlers } from './topology.ts'

export const handlers: Handlers<Contract> = {
  ...rebootHandlers,
  ...upgradeHandlers,
  ...triggerHandlers,
  ...workflowHandlers,
  ...lifecycleHandlers,
  ...reportHandlers,
  ...backupHandlers,
  ...accessHandlers,
  ...actionHandlers,
  ...bundleHandlers,
  ...configHandlers,
  ...connectionHandlers,
  ...demoHandlers,
  ...duplicateHandlers,
  ...hostGroupHandlers,
  ...inventoryHandlers,
  ...logHandlers,
  ...nodeHandlers,
  ...pluginHandlers,
  ...runHandlers,
  ...settingsHandlers,
  ...tdpHandlers,
  ...tdpStatusHandlers,
  ...tdpVariableHandlers,
  ...templateHandlers,
  ...topologyHandlers,
}
