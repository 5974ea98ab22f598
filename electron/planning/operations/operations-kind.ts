import { join } from 'node:path'
import type { Step } from '../../../shared/plan.ts'
import type { OperationsRequest } from '../../../shared/tdp.ts'
import { jobInventory } from '../../ansible/inventory/job-inventory.ts'
import type { PlaybookJob } from '../../ansible/playbook-job.ts'
import { PLAYBOOKS_FOLDER } from '../../bundles/tdp/model.ts'
import { refuseIfRunning } from '../../topology/concerns/locks.ts'
import { holdForRun, releaseRun } from '../../topology/concerns/raise.ts'
import { getObject } from '../../topology/objects.ts'
import { recordOperation } from '../../topology/tdp-status/record.ts'
import { takeSnapshot } from '../../topology/tdp-variables/files.ts'
import type { ActiveRun, RunKind } from '../run-kind.ts'
import { planOperations } from './plan-operations.ts'
import { secondsOfSleep } from './rows.ts'
import { linkCollection } from './site.ts'
import { limitOf } from './stages.ts'
import type { OperationsState } from './state.ts'
import { variableSources } from './variable-sources.ts'

/** Processes that run side by side must not share facts, which hold resolved variables, nor a cache or log file. */
const ISOLATION = {
  ANSIBLE_CACHE_PLUGIN: 'memory',
  ANSIBLE_INVENTORY_CACHE: 'false',
  ANSIBLE_INVENTORY_ENABLED: 'yaml',
  ANSIBLE_LOG_PATH: '/dev/null',
}

function playbookJob({ store, state }: ActiveRun<OperationsState>, step: Step): PlaybookJob {
  const { clusterId, site, vaultPasswords } = state
  const { stage, collection } = state.steps[step.id]!
  const [{ operation, extraVars = [] }] = stage
  const inventory = jobInventory(store, clusterId, { vaultPasswords })
  const { sources, secrets } = variableSources(store, clusterId, state.snapshot!)
  const linked = site.collections.map(linkCollection)
  return {
    ...inventory,
    inventoryFiles: {
      ...inventory.inventoryFiles,
      ...sources,
    },
    projectDir: site.folder,
    playbooks: [join(linked[collection!]!.root, PLAYBOOKS_FOLDER, `${operation}.yml`)],
    extraVars: {},
    typedVariables: extraVars,
    limit: limitOf(stage) ?? undefined,
    env: { ...ISOLATION, PWD: site.folder },
    pluginPaths: {
      collections: linked.toReversed().flatMap(({ searchPath }) => searchPath),
      roles: site.collections.toReversed().map(({ root }) => join(root, 'roles')),
    },
    executable: site.executable,
    secrets: [...inventory.secrets, ...secrets],
  }
}

/** Operations of a TDP cluster's collections. */
export const operationsKind: RunKind<OperationsRequest, OperationsState> = {
  plan: planOperations,

  started({ store, id, plan, state, saveState }) {
    const { clusterId } = state
    refuseIfRunning(store, getObject(store, clusterId, 'cluster'), 'A TDP cluster runs one plan at a time.')
    holdForRun(store, clusterId, { runId: id, action: 'operations', title: plan.title, blocking: true })
    saveState({ ...state, snapshot: takeSnapshot(store, clusterId) })
  },

  prepare(run, step) {
    const seconds = secondsOfSleep(run.state.steps[step.id]!.stage[0])
    return seconds === undefined ? { type: 'ansible', job: playbookJob(run, step) } : { type: 'sleep', seconds }
  },

  stepEnded({ store, state: { clusterId, steps, snapshot } }, step, status) {
    if (status === 'no-hosts' || step.type === 'sleep') return
    const [{ operation }] = steps[step.id]!.stage
    recordOperation(store, clusterId, {
      operation,
      hosts: step.hosts,
      snapshot: snapshot!,
      succeeded: status === 'success',
    })
  },

  ended({ store, id }) {
    releaseRun(store, id)
    return []
  },
}
