export interface Outcome {
  name: string
  state: 'passed' | 'failed' | 'skipped'
}

/** Names every skipped test and prints the totals. Returns false in CI if a skip is not excused. */
export function reportTally(outcomes: Outcome[], isExcused: (name: string) => boolean = () => false): boolean {
  const { passed = [], failed = [], skipped = [] } = Object.groupBy(outcomes, ({ state }) => state)
  for (const { name } of skipped) console.log(`Skipped: ${name}`)
  const isAcceptable = process.env.CI !== 'true' || skipped.every(({ name }) => isExcused(name))
  if (!isAcceptable) console.log('In CI a skipped test fails the run.')
  console.log(`${passed.length} passed, ${failed.length} failed, ${skipped.length} skipped`)
  return isAcceptable
}
