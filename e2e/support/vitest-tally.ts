import type { Reporter, TestModule } from 'vitest/node'
import { hasCorpus } from '../../electron/platform/testing/files.ts'
import { type Outcome, reportTally } from './tally.ts'

function outcomesOf(module: TestModule): Outcome[] {
  return [...module.children.allTests()].map((test) => {
    const { state } = test.result()
    return { name: `${module.relativeModuleId} > ${test.fullName}`, state: state === 'pending' ? 'skipped' : state }
  })
}

export default class VitestTally implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    // The corpus is not part of the repository, so a bare clone passes without it.
    const lacksCorpus = (name: string): boolean => !hasCorpus && /corpus/i.test(name)
    if (!reportTally(modules.flatMap(outcomesOf), lacksCorpus)) process.exitCode = 1
  }
}
