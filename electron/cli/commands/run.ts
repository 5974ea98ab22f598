import { Option, type Command } from 'commander'
import { Refusal } from '../../../shared/problem.ts'
import type { RunLimits } from '../../../shared/run.ts'
import { hasEnded, runStatus, type RunStatus } from '../../../shared/status.ts'
import { plainText, withColourOnly } from '../../../shared/terminal-text.ts'
import { findCluster } from '../find-object.ts'
import {
  describeOutcome,
  logTail,
  printOutcome,
  showProgress,
  timeTaken,
  watch,
  type FollowOptions,
} from '../follow-run.ts'
import { wholeNumber } from '../options.ts'
import { answerPause } from '../run-questions.ts'
import { printReports } from '../run-reports.ts'
import { defineResume } from '../run-resume.ts'
import { perform, type Terminal } from '../terminal.ts'
import { printable, table } from '../text.ts'

async function list(
  terminal: Terminal,
  options: { cluster?: string; status?: RunStatus; limit: number },
): Promise<void> {
  const { cluster, status, limit } = options
  const clusterId = cluster === undefined ? undefined : (await findCluster(terminal.call, cluster)).id
  const page = await terminal.call('runs.list', { clusterId, statuses: status && [status], limit })
  terminal.print(page, () =>
    table(
      page.runs,
      {
        id: (run) => run.id,
        status: (run) => (run.stepsWithoutHosts > 0 ? `${run.status} (no hosts matched)` : run.status),
        title: (run) => run.title,
        cluster: (run) => run.clusterName,
        steps: (run) => `${run.stepsEnded}/${run.stepCount}`,
        launched: (run) => new Date(run.createdAt).toLocaleString('sv'),
        took: timeTaken,
      },
      'There are no runs.',
    ),
  )
}

async function show(terminal: Terminal, runId: number): Promise<void> {
  const run = await terminal.call('runs.get', { runId })
  const plan = await terminal.call('runs.plan', { runId })
  const progress = new Map((await terminal.call('runs.steps', { runId })).map((step) => [step.stepId, step]))
  const failures = await terminal.call('logs.failures', { runId })
  const steps = plan.steps.map((step) => ({ ...step, status: 'queued', ...progress.get(step.id) }))
  terminal.print({ ...run, steps, failures }, () => {
    const rows = table(steps, {
      step: (step) => step.id,
      status: (step) => step.status,
      title: (step) => step.title,
      hosts: (step) => step.hosts.length || '',
      took: ({ startedAt = null, endedAt = null }) => timeTaken({ startedAt, endedAt }),
      note: (step) => (step.waitingFor ? `Waiting for ${step.waitingFor}.` : step.reason),
    })
    return `${describeOutcome(run, failures)}\n\n${rows}`
  })
}

/** One job after another, in the order in which they started, so that their lines are never mixed. */
async function log(terminal: Terminal, runId: number, options: { step?: string; follow?: true }): Promise<void> {
  const plan = await terminal.call('runs.plan', { runId })
  const chosen = plan.steps.filter(({ id, title }) => options.step === undefined || [id, title].includes(options.step))
  if (options.step !== undefined && chosen.length === 0) {
    throw new Refusal('not-found', `Run ${runId} has no step ${options.step}. "windlass run show ${runId}" lists them.`)
  }
  const titles = new Map(chosen.map((step) => [step.id, step.title]))
  const logs: { jobId: number; stepId: string; text: string }[] = []
  const clean = process.stdout.isTTY && !process.env.NO_COLOR ? withColourOnly : plainText

  async function printJob(jobId: number, stepId: string): Promise<void> {
    const entry = { jobId, stepId, text: '' }
    logs.push(entry)
    if (!terminal.json && titles.size > 1) process.stdout.write(`==> ${printable(titles.get(stepId)!)} <==\n`)
    const tail = logTail(terminal, jobId, (text) => {
      if (terminal.json) entry.text += plainText(text)
      else process.stdout.write(clean(text))
    })
    await watch(terminal, null, async () => (await tail()) || !options.follow)
  }

  await watch(terminal, runId, async () => {
    const { status } = await terminal.call('runs.get', { runId })
    const printed = logs.at(-1)?.jobId ?? 0
    const jobs = (await terminal.call('runs.steps', { runId }))
      .flatMap(({ stepId, jobs }) => jobs.map(({ id }) => ({ id, stepId })))
      .filter(({ id, stepId }) => id > printed && titles.has(stepId))
      .sort((left, right) => left.id - right.id)
    for (const { id, stepId } of jobs) await printJob(id, stepId)
    return !options.follow || hasEnded(status)
  })
  terminal.print({ logs }, '')
}

async function follow(terminal: Terminal, runId: number, options: FollowOptions): Promise<void> {
  await printOutcome(terminal, await showProgress(terminal, runId, options))
}

async function cancel(terminal: Terminal, runId: number): Promise<void> {
  await terminal.call('runs.cancel', { runId })
  await printOutcome(terminal, await terminal.call('runs.wait', { runId }))
}

async function limits(terminal: Terminal, changes: Partial<RunLimits>): Promise<void> {
  const wanted = { ...(await terminal.call('runs.limits', {})), ...changes }
  if (Object.keys(changes).length > 0) await terminal.call('runs.setLimits', wanted)
  terminal.print(wanted, `All runs share ${wanted.jobs} jobs and ${wanted.forks} forks.`)
}

export function define(command: Command): void {
  const ofRun = (name: string, about: string): Command =>
    command.command(name).description(about).argument('<run>', 'its number', wholeNumber)

  command.description('list, inspect, follow, cancel and resume runs')
  command
    .command('list')
    .description('list runs, newest first')
    .option('--cluster <name>', 'only those of one cluster')
    .addOption(new Option('--status <status>', 'only those with one status').choices(runStatus.options))
    .option('--limit <count>', 'how many to list', wholeNumber, 20)
    .action(perform(list))
  ofRun('show', "show a run's steps and what failed").action(perform(show))
  ofRun('log', "print the logs of a run's jobs")
    .option('--step <step>', 'only those of one step, by its id or title')
    .option('-f, --follow', 'keep printing until the run ends')
    .action(perform(log))
  ofRun('reports', "print the checks and the attached logs of a run's jobs").action(perform(printReports))
  ofRun('follow', "show a run's progress until it ends, and exit with 1 unless it succeeds")
    .option('--logs', 'also show what its jobs print')
    .action(perform(follow))
  defineResume(ofRun('resume', 'go on with a run that did not succeed, keeping what did, and follow it'))
  ofRun('answer', 'let a run continue that waits at a pause')
    .argument('[text]', 'the answer; a hidden one is read from standard input')
    .option('--decline', 'stop the job instead')
    .action(perform(answerPause))
  ofRun('cancel', 'stop a run, and wait until its processes are gone').action(perform(cancel))
  command
    .command('limits')
    .description('show or change how much all runs may do at a time')
    .option('--jobs <count>', 'processes at a time', wholeNumber)
    .option('--forks <count>', 'hosts being worked on at a time', wholeNumber)
    .action(perform(limits))
}
