import type { Contract } from '../../../shared/contract/index.ts'
import type { Handlers } from '../handler.ts'
import { accessHandlers } from './access.ts'
import { actionHandlers } from './actions.ts'
import { attentionHandlers } from './attention.ts'
import { backupHandlers } from './backups.ts'
import { bundleHandlers } from './bundles.ts'
import { configHandlers } from './config.ts'
import { connectionHandlers } from './connections.ts'
import { demoHandlers } from './demo.ts'
import { duplicateHandlers } from './duplicates.ts'
import { hostGroupHandlers } from './host-groups.ts'
import { hostRecordHandlers } from './host-records.ts'
import { inventoryHandlers } from './inventory.ts'
import { lifecycleHandlers } from './lifecycle.ts'
import { logHandlers } from './logs.ts'
import { nodeHandlers } from './nodes.ts'
import { pluginHandlers } from './plugins.ts'
import { rebootHandlers } from './reboots.ts'
import { reportHandlers } from './reports.ts'
import { runHandlers } from './runs.ts'
import { searchHandlers } from './search.ts'
import { settingsHandlers } from './settings.ts'
import { tdpHandlers } from './tdp.ts'
import { tdpStatusHandlers } from './tdp-status.ts'
import { tdpVariableHandlers } from './tdp-variables.ts'
import { templateHandlers } from './templates.ts'
import { timingHandlers } from './timing.ts'
import { topologyHandlers } from './topology.ts'
import { triggerHandlers } from './triggers.ts'
import { upgradeHandlers } from './upgrades.ts'
import { workflowHandlers } from './workflows.ts'

export const handlers: Handlers<Contract> = {
  ...accessHandlers,
  ...actionHandlers,
  ...attentionHandlers,
  ...backupHandlers,
  ...bundleHandlers,
  ...configHandlers,
  ...connectionHandlers,
  ...demoHandlers,
  ...duplicateHandlers,
  ...hostGroupHandlers,
  ...hostRecordHandlers,
  ...inventoryHandlers,
  ...lifecycleHandlers,
  ...logHandlers,
  ...nodeHandlers,
  ...pluginHandlers,
  ...rebootHandlers,
  ...reportHandlers,
  ...runHandlers,
  ...searchHandlers,
  ...settingsHandlers,
  ...tdpHandlers,
  ...tdpStatusHandlers,
  ...tdpVariableHandlers,
  ...templateHandlers,
  ...timingHandlers,
  ...topologyHandlers,
  ...triggerHandlers,
  ...upgradeHandlers,
  ...workflowHandlers,
}
