import { execa } from 'execa'
import assert from 'node:assert/strict'
import { cpus } from 'node:os'
import { interleaved, median, type Options, type Report, type Side, type Size } from '../harness.ts'
import { runTrial, type Contender, type Trial, type Workload } from './trial.ts'

const STOCK: Contender = {}

export type Entrant = [contender: Contender, roundTripMs: number]

/** A tiny run only shows that the benchmark works, and need not wait for a network. */
export function roundTripFor(size: Size): number {
  return size === 'tiny' ? 0 : 30
}

async function ansibleVersion(): Promise<string> {
  const { stdout } = await execa('ansible-playbook', ['--version'], { stdin: 'ignore' })
  return stdout.split('\n')[0]!
}

/** Runs the entrants in turn, and fails unless all leave the hosts in one state. */
export async function contest(
  workload: Workload,
  rounds: number,
  entrants: Record<string, Entrant>,
): Promise<{ medians: Report['medians'] }> {
  const trials: (Trial & { name: string })[] = []
  const sides = Object.entries(entrants).map(([name, entrant]): [string, Side] => [
    name,
    async () => {
      const trial = await runTrial(workload, ...entrant)
      trials.push({ name, ...trial })
      assert.notDeepEqual(trial.endState, {}, `${name} left nothing on the hosts.`)
      assert.deepEqual(trial.endState, trials[0]!.endState)
      return trial.milliseconds
    },
  ])
  const medians = await interleaved(rounds, Object.fromEntries(sides))
  const bySide = (measure: (trial: Trial) => number): Record<string, number> =>
    Object.fromEntries(
      [...Map.groupBy(trials, ({ name }) => name)].map(([name, own]) => [name, median(own.map(measure))]),
    )
  const details = {
    cpuSeconds: bySide(({ cpuSeconds }) => cpuSeconds),
    cpuUtilisation: bySide(({ cpuSeconds, milliseconds }) => (1000 * cpuSeconds) / milliseconds / cpus().length),
    processors: cpus().length,
    rounds,
    hosts: workload.hosts.length,
    filesCompared: Object.keys(trials[0]!.endState).length,
    ansible: await ansibleVersion(),
  }
  return { medians, ...details }
}

/** The stock side takes minutes, so there is one round. */
export async function againstStock(method: string, workload: Workload, size: Size, options: Options): Promise<Report> {
  const roundTripMs = roundTripFor(size)
  const further: Record<string, Entrant> = {
    pipelined: [{ ANSIBLE_PIPELINING: 'true' }, roundTripMs],
    windlassNoLatency: ['windlass', 0],
    stockNoLatency: [STOCK, 0],
  }
  const result = await contest(workload, 1, {
    windlass: ['windlass', roundTripMs],
    stock: [STOCK, roundTripMs],
    ...(options.explain && further),
  })
  const over = (slow: string, fast: string): number => result.medians[slow]! / result.medians[fast]!
  return {
    method,
    ratio: over('stock', 'windlass'),
    ...(options.explain && {
      ratioAgainstPipelining: over('pipelined', 'windlass'),
      ratioWithNoLatency: over('stockNoLatency', 'windlassNoLatency'),
    }),
    roundTripMs,
    ...result,
  }
}
