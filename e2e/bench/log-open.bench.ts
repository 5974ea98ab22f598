import type { App } from '../support/app.ts'
import { interleaved, median, type Benchmark, type Side } from './harness.ts'
import { inApp, inScratch, openLog } from './in-app.ts'
import { seedLog, withStore } from './large-estate.ts'

function rendererMegabytes({ electron }: App): Promise<number> {
  return electron.evaluate(({ app, BrowserWindow }) => {
    const pid = BrowserWindow.getAllWindows()[0]!.webContents.getOSProcessId()
    return app.getAppMetrics().find((metrics) => metrics.pid === pid)!.memory.workingSetSize / 1024
  })
}

export const benchmark: Benchmark = (size) =>
  inScratch(async (dataDir) => {
    const lines = size === 'tiny' ? 20_000 : 1_000_000
    const logs = await withStore(dataDir, (store) => ({ long: seedLog(store, lines), short: seedLog(store, 1000) }))
    const memory = { long: [] as number[], short: [] as number[] }
    const medians = await inApp(dataDir, async (app) => {
      // A reload empties the page's caches, so that each opening reads its log afresh.
      const side =
        (name: keyof typeof logs): Side =>
        async () => {
          await app.goTo('/runs')
          await app.page.reload()
          await app.page.getByText('1000 lines', { exact: true }).waitFor()
          const milliseconds = await openLog(app, logs[name])
          memory[name].push(await rendererMegabytes(app))
          return milliseconds
        }
      if (size !== 'tiny') await side('short')()
      return interleaved({ tiny: 1, default: 7, full: 25 }[size], { long: side('long'), short: side('short') })
    })
    const megabytes = { long: median(memory.long), short: median(memory.short) }
    return {
      method: `opening a run until the end of its log shows: ${lines} lines / 1000 lines`,
      ratio: medians.long / medians.short,
      medians,
      memoryRatio: megabytes.long / megabytes.short,
      rendererMegabytes: megabytes,
    }
  })
