import { eq } from 'drizzle-orm'
import type { Step } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import type { RelaunchRequest, TemplateRequest } from '../../../shared/template.ts'
import { listed } from '../../../shared/words.ts'
import { jobInventory } from '../../ansible/inventory/job-inventory.ts'
import type { PlaybookJob } from '../../ansible/playbook-job.ts'
import { secretTexts, secretValuesIn } from '../../formats/inventory/secrets.ts'
import { templates } from '../../store/schema/templates.ts'
import { holdForRun, releaseRun } from '../../topology/concerns/raise.ts'
import type { ActiveRun, RunKind } from '../run-kind.ts'
import { planTemplate } from './plan-template.ts'
import { planRelaunch, planResumed } from './relaunch.ts'
import type { TemplateState } from './state.ts'

function jobOf({ store, state }: ActiveRun<TemplateState>, step: Step): PlaybookJob {
  const { hosts: only } = state.division.shares.find(({ id }) => id === step.id)!
  const inventory = jobInventory(store, state.clusterId, { only, vaultPasswords: state.vaultPasswords })
  const present = new Set(inventory.hosts.map(({ name }) => name))
  const lost = [...new Set(step.hosts).intersection(new Set(only)).difference(present)]
  if (lost.length > 0) {
    throw new Refusal('conflict', `Renamed, disabled or removed since the launch: ${listed(lost)}. Launch again.`)
  }
  const ofVariables = secretTexts(secretValuesIn(state.job.extraVars), inventory.vaultPasswords)
  return {
    ...state.job,
    ...inventory,
    limit: state.limits[step.id],
    secrets: [...state.job.secrets, ...ofVariables, ...inventory.secrets],
  }
}

export const templateKind: RunKind<TemplateRequest, TemplateState> = {
  plan: (store, request, earlier) =>
    earlier ? planResumed(store, earlier.state, request) : planTemplate(store, request),

  started({ store, id, plan, state }) {
    holdForRun(store, state.clusterId, { runId: id, action: `template ${id}`, title: plan.title, blocking: false })
    store.db.update(templates).set({ lastRunId: id }).where(eq(templates.id, state.input.templateId)).run()
  },

  prepare: (run, step) => ({ type: 'ansible', job: jobOf(run, step) }),

  ended(run) {
    releaseRun(run.store, run.id)
    return run.plan.warnings
  },
}

export const relaunchKind: RunKind<RelaunchRequest, TemplateState> = {
  ...templateKind,
  plan: (store, request, earlier) =>
    earlier ? planResumed(store, earlier.state, request) : planRelaunch(store, request),
}
