export type Size = 'tiny' | 'default' | 'full'

export interface Options {
  /** Adds the comparisons that show where a gain comes from. */
  explain?: boolean
}

export interface Report {
  /** What is divided by what. */
  method: string
  ratio: number
  /** The median of each side, in milliseconds. */
  medians: Record<string, number>
  [detail: string]: unknown
}

/** Each `NAME.bench.ts` exports one, named `benchmark`. */
export type Benchmark = (size: Size, options: Options) => Promise<Report>

/** Does one side's work once, and returns the milliseconds that count. Preparation and checks are left out. */
export type Side = () => Promise<number>

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export function median(samples: readonly number[]): number {
  const sorted = samples.toSorted((left, right) => left - right)
  return (sorted[Math.floor((sorted.length - 1) / 2)]! + sorted[Math.floor(sorted.length / 2)]!) / 2
}

/** The sides take turns, in alternating order, so that a drift in the machine's pace falls on all of them. */
export async function interleaved<Name extends string>(
  rounds: number,
  sides: Record<Name, Side>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<Side>(sides).map(([name, side]) => ({ name, side, samples: [] as number[] }))
  for (let round = 0; round < rounds; round++) {
    for (const { side, samples } of round % 2 === 0 ? entries : entries.toReversed()) samples.push(await side())
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, median(samples)])) as Record<Name, number>
}
