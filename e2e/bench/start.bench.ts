import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { packageRoot } from '../../electron/platform/installation.ts'
import { launchElectron } from '../support/app.ts'
import { interleaved, type Benchmark } from './harness.ts'
import { inScratch, whenShown } from './in-app.ts'
import { seedEstate } from './large-estate.ts'

const EMPTY_APP = {
  'package.json': '{ "name": "empty", "main": "main.js" }',
  'index.html': '<main>Ready</main>',
  'main.js': `
const { app, BrowserWindow } = require('electron')
app.setPath('userData', __dirname + '/profile')
app.whenReady().then(() => new BrowserWindow({ width: 1280, height: 800 }).loadFile('index.html'))`,
}

/** Both sides are started and watched by the same driver. */
async function timeStart(dataDir: string, appRoot: string, text: string): Promise<number> {
  const start = Date.now()
  const electron = await launchElectron({ dataDir }, appRoot)
  try {
    const page = await electron.firstWindow()
    await page.waitForURL('**/index.html*', { waitUntil: 'commit' })
    return (await page.evaluate(whenShown, { selector: 'main', text })) - start
  } finally {
    await electron.close()
  }
}

export const benchmark: Benchmark = (size) =>
  inScratch(async (folder) => {
    const estate = size === 'tiny' ? { clusters: 4, hosts: 40, runs: 40 } : { clusters: 100, hosts: 1e4, runs: 1e4 }
    const [dataDir, emptyApp] = [join(folder, 'data'), join(folder, 'empty')]
    await seedEstate(dataDir, estate)
    mkdirSync(emptyApp)
    for (const [name, text] of Object.entries(EMPTY_APP)) writeFileSync(join(emptyApp, name), text)
    const sides = {
      home: () => timeStart(dataDir, packageRoot, 'unreachable host'),
      empty: () => timeStart(dataDir, emptyApp, 'Ready'),
    }
    // The first start of each makes its profile and fills its code caches.
    if (size !== 'tiny') await interleaved(2, sides)
    const medians = await interleaved({ tiny: 1, default: 7, full: 21 }[size], sides)
    return {
      method: 'launch until Home lists what needs attention / launch until an empty Electron window shows its text',
      ratio: medians.home / medians.empty,
      medians,
      ...estate,
    }
  })
