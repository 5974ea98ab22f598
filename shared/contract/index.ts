import type { z } from 'zod'
import { rebootMethods } from './reboots.ts'
import { upgradeMethods } from './upgrades.ts'
import { triggerMethods } from './triggers.ts'
import { workflowMethods } from './workflows.ts'
import { lifecycleMethods } from './lifecycle.ts'
import { reportMethods } from './reports.ts'
import { backupMethods } from './backups.ts'
import { accessMethods } from './access.ts'
import { actionMethods } from './actions.ts'
import { bundleMethods } from './bundles.ts'
import { configMethods } from './config.ts'
import { connectionMethods } from './connections.ts'
import { demoMethods } from './demo.ts'
import { duplicateMethods } from './duplicates.ts'
import { hostGroupMethods } from './host-groups.ts'
import { inventoryMethods } from './inventory.ts'
import { logMethods } from './logs.ts'
import { nodeMethods } from './nodes.ts'
import { pluginMethods } from './plugins.ts'
import { runMethods } from './runs.ts'
import { settingsMethods } from './settings.ts'
import { tdpStatusMethods } from './tdp-status.ts'
import { tdpVariableMethods } from './tdp-variables.ts'
import { tdpMethods } from './tdp.ts'
import { templateMethods } from './templates.ts'
import { topologyMethods } from './topology.ts'

/** Every method of the console. IPC, the socket and the command line are adapters over this one list. */
export const contract = {
  ...rebootMethods,
  ...upgradeMethods,
  ...triggerMethods,
  ...workflowMethods,
  ...lifecycleMethods,
  ...reportMethods,
  ...backupMethods,
  ...accessMethods,
  ...actionMethods,
  ...bundleMethods,
  ...configMethods,
  ...connectionMethods,
  ...demoMethods,
  ...duplicateMethods,
  ...hostGroupMethods,
  ...inventoryMethods,
  ...logMethods,
  ...nodeMethods,
  ...pluginMethods,
  ...runMethods,
  ...settingsMethods,
  ...tdpMethods,
  ...tdpStatusMethods,
  ...tdpVariableMethods,
  ...templateMethods,
  ...topologyMethods,
}

export type Contract = typeof contract
export type MethodName = keyof Contract
export type Input<Name extends MethodName> = z.input<Contract[Name]['input']>
export type Output<Name extends MethodName> = z.output<Contract[Name]['output']>

/** Calls a method, and throws a `Refusal` if it fails. */
export type Call = <Name extends MethodName>(name: Name, input: Input<Name>) => Promise<Output<Name>>
