import { CHECK_WARNING } from '../../shared/check.ts'
import type { ChangeEvent } from '../../shared/events.ts'
import type { LaunchRequest } from '../../shared/launch.ts'
import type { FailureGroup } from '../../shared/log.ts'
import type { Run, StepProgress } from '../../shared/run.ts'
import { hasEnded } from '../../shared/status.ts'
import { plainText } from '../../shared/terminal-text.ts'
import { counted, listed } from '../../shared/words.ts'
import { questionAsker } from './run-questions.ts'
import type { Terminal } from './terminal.ts'

export interface FollowOptions {
  /** Also show what the jobs print. */
  logs?: boolean
  /** This command launched the run, so nobody else may be there to answer a pause. */
  launchedHere?: boolean
}

/** Calls `look` now and after each change that may concern the run, until it says that it is done. */
export async function watch(
  { connection }: Terminal,
  runId: number | null,
  look: () => Promise<boolean>,
): Promise<void> {
  let changed = Promise.withResolvers<void>()
  const unsubscribe = connection.subscribe((event: ChangeEvent) => {
    if (event.topic !== 'run' || event.runId === runId) changed.resolve()
  })
  try {
    while (!(await look())) {
      await changed.promise
      changed = Promise.withResolvers()
    }
  } finally {
    unsubscribe()
  }
}

/** Each call hands on what the job has printed since the last, and says whether that was all. */
export function logTail({ call }: Terminal, jobId: number, write: (text: string) => void): () => Promise<boolean> {
  let from = 0
  return async () => {
    while (true) {
      const { rows, next, finished } = await call('logs.read', { jobId, from })
      from = next
      if (rows.length > 0) write(rows.map((row) => row.text).join(''))
      if (finished || rows.length === 0) return finished
    }
  }
}

export function timeTaken({ startedAt, endedAt }: Pick<Run, 'startedAt' | 'endedAt'>): string {
  return startedAt === null || endedAt === null ? '' : `${((endedAt - startedAt) / 1000).toFixed(1)} s`
}

function describeStep(title: string, step: StepProgress): string {
  if (step.waitingFor) return `waiting     ${title}, for ${step.waitingFor}`
  const time = timeTaken(step)
  return `${step.status.padEnd(12)}${title}${time && ` (${time})`}`
}

export function describeOutcome(run: Run, failures: FailureGroup[]): string {
  const unmatched = run.stepsWithoutHosts > 0 ? `, but ${counted(run.stepsWithoutHosts, 'step')} matched no host` : ''
  const time = timeTaken(run)
  return [
    `Run ${run.id}, ${run.title}: ${run.status}${time && ` in ${time}`}${unmatched}`,
    run.waitingFor && `Waiting for ${run.waitingFor}.`,
    run.reason,
    ...failures.map(({ task, hosts, message }) => `  ${task}, on ${listed(hosts)}: ${message}`),
    ...run.notes,
  ]
    .filter(Boolean)
    .join('\n')
}

/** Shows a run's progress on standard error until it ends, and sets the exit status. Prints no result. */
export async function showProgress(
  terminal: Terminal,
  runId: number,
  { logs, launchedHere = false }: FollowOptions = {},
): Promise<Run> {
  const { call, note } = terminal
  const { steps } = await call('runs.plan', { runId })
  const titles = new Map(steps.filter((step) => step.type !== 'noop').map((step) => [step.id, step.title]))
  const shown = new Map<string, string>()
  const tails = new Map<number, (() => Promise<boolean>) | 'finished'>()
  const askQuestions = questionAsker(terminal, runId, launchedHere)

  async function showLog(jobId: number): Promise<void> {
    const tail = tails.get(jobId) ?? logTail(terminal, jobId, (text) => process.stderr.write(plainText(text)))
    if (tail !== 'finished') tails.set(jobId, (await tail()) ? 'finished' : tail)
  }

  await watch(terminal, runId, async () => {
    const { status } = await call('runs.get', { runId })
    for (const step of await call('runs.steps', { runId })) {
      const title = titles.get(step.stepId)
      if (title === undefined) continue
      const line = describeStep(title, step)
      if (logs && hasEnded(step.status)) for (const job of step.jobs) await showLog(job.id)
      if (shown.get(step.stepId) !== line) note(line)
      shown.set(step.stepId, line)
      if (logs) for (const job of step.jobs) await showLog(job.id)
    }
    await askQuestions(hasEnded(status))
    return hasEnded(status)
  })
  const run = await call('runs.get', { runId })
  if (run.status !== 'success') terminal.fail()
  return run
}

/** `showProgress` for the command that launched the run: Ctrl+C cancels it. */
export async function followRun(terminal: Terminal, runId: number, options?: FollowOptions): Promise<Run> {
  function cancel(): void {
    terminal.note('Cancelling…')
    // Refused only if the run has just ended by itself, which the progress shows.
    void terminal.connection.request({ method: 'runs.cancel', input: { runId } })
  }
  process.once('SIGINT', cancel)
  try {
    return await showProgress(terminal, runId, { ...options, launchedHere: true })
  } finally {
    process.off('SIGINT', cancel)
  }
}

export async function printOutcome(terminal: Terminal, run: Run): Promise<void> {
  const failures = await terminal.call('logs.failures', { runId: run.id })
  terminal.print({ ...run, failures }, () => describeOutcome(run, failures))
}

/** The whole of a command that launches: start the run, follow it, print how it ended and set the exit status. */
export async function launchAndFollow(
  terminal: Terminal,
  request: LaunchRequest,
  { split, check, ...options }: FollowOptions & { split?: boolean; check?: boolean } = {},
): Promise<void> {
  const { runId } = await terminal.call('runs.launch', { request, split, check })
  if (check) terminal.note(`warning: ${CHECK_WARNING}`)
  await printOutcome(terminal, await followRun(terminal, runId, options))
}
