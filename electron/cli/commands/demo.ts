import type { Command } from 'commander'
import type { Run } from '../../../shared/run.ts'
import { toResult } from '../../../shared/problem.ts'
import { describeOutcome, followRun } from '../follow-run.ts'
import { perform, type Terminal } from '../terminal.ts'
import { describeFailure } from '../text.ts'

async function runParts(terminal: Terminal, runs: Run[]): Promise<string> {
  const { call, note } = terminal
  const { sandbox, parts } = await call('demo.setUp', {})
  for (const { title, launch } of parts) {
    note(`\n${title}`)
    const run = await followRun(terminal, (await call('runs.launch', { request: launch })).runId)
    runs.push(run)
    note(describeOutcome(run, await call('logs.failures', { runId: run.id })))
    if (run.status !== 'success') break
  }
  return sandbox
}

async function runDemo(terminal: Terminal): Promise<void> {
  const runs: Run[] = []
  const result = await toResult(() => runParts(terminal, runs))
  if (result.ok && runs.every(({ status }) => status === 'success')) {
    return terminal.print(
      { status: 'success', sandbox: result.value, runs },
      `\nThe demo succeeded. Its hosts' files are in ${result.value}.`,
    )
  }
  const error = result.ok ? undefined : result.error
  terminal.print({ status: 'failed', runs, error }, `\nThe demo failed. ${error ? describeFailure(error) : ''}`)
  terminal.fail()
}

async function setUpOnly(terminal: Terminal): Promise<void> {
  const demo = await terminal.call('demo.setUp', {})
  terminal.print(
    demo,
    'The demo is set up. Open the console with "windlass" to run it, or run it here with --headless.',
  )
}

export function define(demo: Command): void {
  demo
    .description('set up the demo: sample bundles on sandbox hosts under the data directory')
    .option('--headless', 'also run it, in the terminal')
    .action(
      perform((terminal, { headless }: { headless?: true }) => (headless ? runDemo(terminal) : setUpOnly(terminal))),
    )
}
