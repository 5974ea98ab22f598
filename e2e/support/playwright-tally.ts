import type { FullConfig, FullResult, Reporter, Suite } from '@playwright/test/reporter'
import { reportTally } from './tally.ts'

const states = { expected: 'passed', unexpected: 'failed', flaky: 'failed', skipped: 'skipped' } as const

export default class PlaywrightTally implements Reporter {
  #suite: Suite | undefined

  onBegin(_config: FullConfig, suite: Suite): void {
    this.#suite = suite
  }

  async onEnd({ status }: FullResult): Promise<Pick<FullResult, 'status'>> {
    const outcomes = (this.#suite?.allTests() ?? []).map((test) => ({
      name: test.titlePath().filter(Boolean).join(' > '),
      state: states[test.outcome()],
    }))
    return { status: reportTally(outcomes) ? status : 'failed' }
  }
}
