import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { App } from '../support/app.ts'

export async function inScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'windlass-bench-'))
  try {
    return await work(folder)
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  }
}

export async function inApp<T>(dataDir: string, work: (app: App) => Promise<T>): Promise<T> {
  const app = await App.launch({ dataDir })
  try {
    return await work(app)
  } finally {
    await app.quit()
  }
}

/**
 * Resolves with the time, in milliseconds since the epoch, of the first frame that shows the text inside an element
 * that the selector finds. It runs in the page, so that the driver's own delays do not count.
 */
export function whenShown({ selector, text }: { selector: string; text: string }): Promise<number> {
  return new Promise((resolve) => {
    const look = (): void => {
      if (document.querySelector(selector)?.textContent.includes(text)) resolve(Date.now())
      else requestAnimationFrame(look)
    }
    look()
  })
}

/** Opens a run's page, and returns how long it took until the end of its log was on screen. */
export async function openLog(
  { page }: App,
  { runId, lastLine }: { runId: number; lastLine: string },
): Promise<number> {
  const start = await page.evaluate((path) => ((location.hash = path), Date.now()), `/runs/${runId}`)
  const end = await page.evaluate(whenShown, { selector: '[role=log]', text: lastLine })
  return end - start
}
