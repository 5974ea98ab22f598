// Retakes the README's pictures, from a run of the demo.
import { mkdtempDisposableSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { packageRoot } from '../../electron/platform/installation.ts'
import { App } from './app.ts'
import { runCli } from './cli.ts'

using scratch = mkdtempDisposableSync(join(tmpdir(), 'windlass-'))
const setting = { dataDir: scratch.path }
const demo = await runCli(setting, ['demo', '--headless'])
if (demo.exitCode !== 0) throw new Error(demo.stderr)

const app = await App.launch(setting)
const { page } = app

async function take(name: string): Promise<void> {
  await page.mouse.move(0, 0)
  // No event says that a screen has finished laying itself out.
  await page.waitForTimeout(1500)
  await page.screenshot({ path: join(packageRoot, `docs/images/${name}.png`), animations: 'disabled' })
}

try {
  const { runs } = await app.call('runs.list', {})
  const runOf = (cluster: string): string => `/runs/${runs.find(({ clusterName }) => clusterName === cluster)!.id}`
  await app.goTo(`/clusters/${runs.find(({ clusterName }) => clusterName === 'demo-platform')!.clusterId}/graph`)
  await take('graph')
  await page.emulateMedia({ colorScheme: 'dark' })
  await app.goTo(runOf('demo-shop'))
  await take('log')
  await page.emulateMedia({ colorScheme: 'light' })
  await app.goTo(runOf('demo-watchtower'))
  await page
    .locator('.react-flow__node')
    .filter({ hasText: /install/i })
    .first()
    .click()
  await page.getByText('Matrix', { exact: true }).click()
  await take('matrix')
} finally {
  await app.quit()
}
