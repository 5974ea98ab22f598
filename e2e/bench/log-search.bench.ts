import { execFileSync } from 'node:child_process'
import { counted } from '../../shared/words.ts'
import { interleaved, timed, type Benchmark } from './harness.ts'
import { inApp, inScratch, openLog, whenShown } from './in-app.ts'
import { seedLog, withStore } from './large-estate.ts'

const TEXT = 'needle'
/** Longer than the search box waits between two searches. */
const REST_MS = 500

export const benchmark: Benchmark = (size) =>
  inScratch(async (dataDir) => {
    const lines = size === 'tiny' ? 20_000 : 1_000_000
    const log = await withStore(dataDir, (store) => seedLog(store, lines))
    const grep = (): number => Number(execFileSync('grep', ['-c', TEXT, log.path], { encoding: 'utf8' }))
    const tally = counted(grep(), 'match', 'matches')
    const medians = await inApp(dataDir, async (app) => {
      const { page } = app
      await openLog(app, log)
      const box = page.getByLabel('Search the log')
      return interleaved({ tiny: 1, default: 11, full: 41 }[size], {
        async search() {
          await box.clear()
          await page.waitForTimeout(REST_MS)
          const typed = await box.evaluateHandle((input) => {
            const moment = { at: 0 }
            input.addEventListener('input', () => (moment.at = Date.now()), { once: true })
            return moment
          })
          const [shown] = await Promise.all([
            page.evaluate(whenShown, { selector: '[aria-label=Step]', text: tally }),
            box.fill(TEXT),
          ])
          return shown - (await typed.jsonValue()).at
        },
        grep: () => timed(grep),
      })
    })
    return {
      method: `from typing a word until its count of matches in ${lines} lines shows / \`grep -c\``,
      ratio: medians.search / medians.grep,
      medians,
    }
  })
