import { chain } from '../../../shared/plan.ts'
import type { PluginsRequest } from '../../../shared/plugins.ts'
import { Refusal } from '../../../shared/problem.ts'
import { refuseIfLocked } from '../../topology/concerns/locks.ts'
import { holdForRun, releaseRun } from '../../topology/concerns/raise.ts'
import { getObject } from '../../topology/objects.ts'
import { pluginsOf } from '../../topology/plugins/enabled.ts'
import type { RunKind } from '../run-kind.ts'
import { planPlugins } from './plan-plugins.ts'
import { failureNotes, preparePluginStep } from './prepare-step.ts'
import type { PluginsState } from './state.ts'

/** The tasks of a cluster's enabled plugins, by themselves. */
export const pluginsKind: RunKind<PluginsRequest, PluginsState> = {
  plan(store, request) {
    const cluster = getObject(store, request.clusterId, 'cluster')
    if (pluginsOf(store, cluster.id).length === 0)
      throw new Refusal('invalid', `${cluster.name} has no enabled plugin. Enable one first.`)
    const { before, after, warnings, machines, state } = planPlugins(store, request)
    const steps = [...before, ...after]
    if (steps.length === 0) {
      const problems = warnings.map((message) => ({ message }))
      throw new Refusal('invalid', `The plugins have no task for the hosts of ${cluster.name}.`, problems)
    }
    const plan = {
      title: `Plugins on ${cluster.name}`,
      intent: 'Run plugins',
      clusterId: cluster.id,
      steps,
      edges: chain(steps),
      warnings,
    }
    return { plan, objectId: cluster.id, machines, state }
  },

  started({ store, id, plan, state: { clusterId } }) {
    refuseIfLocked(store, getObject(store, clusterId))
    holdForRun(store, clusterId, { runId: id, action: 'plugins', title: plan.title, blocking: true })
  },

  prepare: ({ store, state }, step, job) => preparePluginStep(store, state, step, job),

  ended({ store, id, state }, _, failedStep) {
    releaseRun(store, id)
    return failureNotes(state, failedStep)
  },
}
