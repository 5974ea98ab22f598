import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import type { Plan } from '../../../shared/plan.ts'
import type { Run, StepProgress } from '../../../shared/run.ts'
import type { RunKind, Work } from '../../planning/run-kind.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import type { Store } from '../../store/store.ts'
import { scratchStore } from '../../store/testing/scratch-store.ts'
import { getJob, getRun, stepsOf } from '../history.ts'
import { logFilesOf } from '../logs/log-index.ts'
import { readRows } from '../logs/log-reader.ts'
import { createRunner, type Runner } from '../runner.ts'
import { plainText } from '../../../shared/terminal-text.ts'

export interface ScriptedRequest {
  kind: 'scripted'
  plan: Plan
  machines?: { id: number; name: string }[]
}
export type Script = Omit<RunKind<ScriptedRequest, string>, 'plan'>

export interface ScriptedRuns {
  store: Store
  runner: Runner
  launch: (plan: Plan, machines?: ScriptedRequest['machines']) => Promise<number>
  get: (runId: number) => Run
  finish: (runId: number) => Promise<Run>
  steps: (runId: number) => Record<string, StepProgress>
  /** Of the step's job. */
  log: (runId: number, stepId: string) => string
}

/** A real runner with one kind, whose request is its plan and whose hooks the test writes. */
export async function scriptedRuns(script: Script, store = scratchStore()): Promise<ScriptedRuns> {
  const scripted: RunKind<ScriptedRequest, string> = {
    plan: (_, { plan, machines }) => ({ plan, machines, state: 'first state', objectId: null }),
    ...script,
  }
  const runner = await createRunner(store, { scripted })
  onTestFinished(runner.close)
  const get = (runId: number): Run => getRun(store, runner.liveness, runId)
  const steps = (runId: number): Record<string, StepProgress> =>
    Object.fromEntries(stepsOf(store, runner.liveness, runId).map((step) => [step.stepId, step]))
  return {
    store,
    runner,
    get,
    steps,
    launch(plan, machines) {
      const request: ScriptedRequest = { kind: 'scripted', plan, machines }
      return runner.launch(request, { operator: null })
    },
    finish: (runId) => runner.ended(runId).then(() => get(runId)),
    log(runId, stepId) {
      const files = logFilesOf(store.dataDir, getJob(store, steps(runId)[stepId]!.jobs[0]!.id))
      return plainText(
        readRows(files, 0, Infinity)
          .map((row) => row.text)
          .join(''),
      )
    },
  }
}

export function python(source: string): Work {
  const cwd = scratchFolder({ 'script.py': source })
  return { type: 'python', script: join(cwd, 'script.py'), cwd, env: {}, secrets: ['hunter2'] }
}
