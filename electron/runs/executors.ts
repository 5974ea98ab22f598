import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { counted } from '../../shared/words.ts'
import { pythonEnvironment } from '../ansible/environment.ts'
import { usualAnsible } from '../ansible/installations.ts'
import { runProcess } from '../ansible/run-process.ts'
import type { Work } from '../planning/run-kind.ts'
import type { JobFolder } from '../ansible/job-folder.ts'
import { runAdcmPlaybook } from './adcm-playbook.ts'
import type { Part, Seat } from './capacity.ts'
import { runChild, type Launcher } from './child-run.ts'
import type { Outcome } from './journal.ts'
import type { JobLog } from './logs/job-log.ts'
import { runPlaced } from './placed-playbook.ts'
import { runReboot } from './reboot/run-reboot.ts'
import type { StoredRun } from './stored-run.ts'

export interface Execution extends Part {
  run: StoredRun
  jobId: number
  launcher: Launcher
  log: JobLog
  folder: JobFolder
  seat: Seat
  signal: AbortSignal
}

type Executor<Type extends Work['type']> = (
  work: Extract<Work, { type: Type }>,
  execution: Execution,
) => Promise<Outcome>

const SUCCESS: Outcome = { status: 'success', reason: null }

/** A longer delay would make Node's timer fire at once. This one is over 24 days. */
export function timerDelay(seconds: number): number {
  return Math.min(seconds * 1000, 2 ** 31 - 1)
}

/** The Python that came with Ansible has the libraries that a bundle's scripts expect. */
async function findPython({ store }: StoredRun): Promise<string> {
  const ansible = await usualAnsible(store)
  const beside = ansible && join(dirname(ansible), 'python3')
  return beside && existsSync(beside) ? beside : 'python3'
}

const executors: { [Type in Work['type']]: Executor<Type> } = {
  ansible({ job, preface, adcm }, execution) {
    if (preface) execution.log.writeLines(preface)
    return adcm ? runAdcmPlaybook(job, adcm, execution) : runPlaced(job, execution)
  },
  async python({ script, cwd, env, secrets }, { run, log, folder, signal }) {
    const command = {
      file: await findPython(run),
      args: ['--', script],
      cwd,
      env: { ...pythonEnvironment(), ...env },
      secrets,
    }
    return runProcess(command, { signal, output: log.write, started: folder.noteProcess })
  },
  async internal({ apply }, { run, log }) {
    // The lines are written inside the transaction, so that a job which fails has changed nothing.
    run.transaction(() => log.writeLines(apply()))
    return SUCCESS
  },
  reboot({ order, preface }, execution) {
    const spared = new Set(execution.step.spared)
    const targets = order.targets.filter(({ name }) => !spared.has(name))
    return runReboot({ ...execution, order: { ...order, targets } }, preface)
  },
  async sleep({ seconds }, { log, signal }) {
    log.writeLines([`Waiting for ${counted(seconds, 'second')}.`])
    await setTimeout(timerDelay(seconds), undefined, { signal })
    return SUCCESS
  },
  run: runChild,
  noop: async () => SUCCESS,
}

/** After an abort, settles only once the work's processes are gone. */
export function execute(work: Work, execution: Execution): Promise<Outcome> {
  return (executors[work.type] as Executor<Work['type']>)(work, execution)
}
