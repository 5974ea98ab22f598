import type { z } from 'zod'
import { accessMethods } from './access.ts'
import { actionMethods } from './actions.ts'
import { attentionMethods } from './attention.ts'
import { backupMethods } from './backups.ts'
import { bundleMethods } from './bundles.ts'
import { configMethods } from './config.ts'
import { connectionMethods } from './connections.ts'
import { demoMethods } from './demo.ts'
import { duplicateMethods } from './duplicates.ts'
import { hostGroupMethods } from './host-groups.ts'
import { hostRecordMethods } from './host-records.ts'
import { inventoryMethods } from './inventory.ts'
import { lifecycleMethods } from './lifecycle.ts'
import { logMethods } from './logs.ts'
import { nodeMethods } from './nodes.ts'
import { pluginMethods } from './plugins.ts'
import { rebootMethods } from './reboots.ts'
import { reportMethods } from './reports.ts'
import { runMethods } from './runs.ts'
import { searchMethods } from './search.ts'
import { settingsMethods } from './settings.ts'
import { tdpMethods } from './tdp.ts'
import { tdpStatusMethods } from './tdp-status.ts'
import { tdpVariableMethods } from './tdp-variables.ts'
import { templateMethods } from './templates.ts'
import { timingMethods } from './timing.ts'
import { topologyMethods } from './topology.ts'
import { triggerMethods } from './triggers.ts'
import { upgradeMethods } from './upgrades.ts'
import { workflowMethods } from './workflows.ts'

/** Every method of the console. IPC, the socket and the command line are adapters over this one list. */
export const contract = {
  ...accessMethods,
  ...actionMethods,
  ...attentionMethods,
  ...backupMethods,
  ...bundleMethods,
  ...configMethods,
  ...connectionMethods,
  ...demoMethods,
  ...duplicateMethods,
  ...hostGroupMethods,
  ...hostRecordMethods,
  ...inventoryMethods,
  ...lifecycleMethods,
  ...logMethods,
  ...nodeMethods,
  ...pluginMethods,
  ...rebootMethods,
  ...reportMethods,
  ...runMethods,
  ...searchMethods,
  ...settingsMethods,
  ...tdpMethods,
  ...tdpStatusMethods,
  ...tdpVariableMethods,
  ...templateMethods,
  ...timingMethods,
  ...topologyMethods,
  ...triggerMethods,
  ...upgradeMethods,
  ...workflowMethods,
}

export type Contract = typeof contract
export type MethodName = keyof Contract
export type Input<Name extends MethodName> = z.input<Contract[Name]['input']>
export type Output<Name extends MethodName> = z.output<Contract[Name]['output']>

/** Calls a method, and throws a `Refusal` if it fails. */
export type Call = <Name extends MethodName>(name: Name, input: Input<Name>) => Promise<Output<Name>>
