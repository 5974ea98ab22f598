import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { test as base, expect } from '@playwright/test'
import type { Call } from '../../shared/contract/index.ts'
import { hasNamespaces, type Lab, type LabOptions, startLab } from '../lab/lab.ts'
import { App } from './app.ts'
import { type CliResult, runCli, type Setting } from './cli.ts'

export { expect }

// Playwright sets this for its own output, and the product must not inherit it.
delete process.env.FORCE_COLOR

interface Fixtures {
  /** With `test.use({ labOptions })` the app and `cli` run as the console of a new lab, which is `lab`. */
  labOptions: LabOptions | undefined
  /** With `test.use({ env })`: more variables for the app and `cli`. */
  env: Record<string, string>
  /** Makes a folder holding the given files, removed when the test ends. */
  folder: (files?: Record<string, string | Buffer>) => string
  setting: Setting
  dataDir: string
  lab: Lab
  app: App
  call: Call
  cli: (...args: string[]) => Promise<CliResult>
}

export const test = base.extend<Fixtures>({
  labOptions: [undefined, { option: true }],
  env: [{}, { option: true }],

  folder: async ({}, use) => {
    const parent = mkdtempSync(join(tmpdir(), 'windlass-e2e-'))
    await use((files = {}) => {
      const folder = mkdtempSync(join(parent, 'f'))
      for (const [path, content] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, path)), { recursive: true })
        writeFileSync(join(folder, path), content)
      }
      return folder
    })
    rmSync(parent, { recursive: true, force: true, maxRetries: 5 })
  },

  setting: async ({ folder, labOptions, env }, use, testInfo) => {
    testInfo.skip(Boolean(labOptions?.zones) && !hasNamespaces, 'Zones need root.')
    const lab = labOptions && (await startLab(labOptions))
    await use({ dataDir: folder(), lab, env })
    await lab?.stop()
  },

  dataDir: ({ setting }, use) => use(setting.dataDir),

  lab: async ({ setting }, use) => {
    if (!setting.lab) throw new Error('Describe the lab first: test.use({ labOptions: { hosts: 2 } })')
    await use(setting.lab)
  },

  app: async ({ setting }, use, testInfo) => {
    const app = await App.launch(setting)
    await use(app)
    if (testInfo.status !== testInfo.expectedStatus && !app.page.isClosed()) {
      const path = testInfo.outputPath('failure.png')
      await app.page.screenshot({ path })
      await testInfo.attach('screenshot', { path })
    }
    await app.quit()
    expect([...app.rendererErrors], 'errors in the renderer').toEqual([])
  },

  page: ({ app }, use) => use(app.page),
  call: ({ app }, use) => use(app.call),
  cli: ({ setting }, use) => use((...args) => runCli(setting, args)),
})
