import { resourcePath } from '../electron/platform/installation.ts'
import { hasNamespaces } from './lab/lab.ts'
import { accessibilityFindings } from './support/accessibility.ts'
import { expect, test } from './support/fixtures.ts'
import { connectLabHosts } from './support/hosts.ts'

test.skip(!hasNamespaces, 'Hosts with a private /srv need root.')
test.use({ labOptions: { hosts: 2 } })

const DAEMONS = {
  queue: 'h1/queue_broker',
  api: 'h2/api_server',
  metrics1: 'h1/metrics_agent',
  metrics2: 'h2/metrics_agent',
}

test('a changed variable restarts only what is stale, and a failed restart is resumed', async ({
  app,
  page,
  call,
  cli,
  folder,
  lab,
}) => {
  test.slow()
  const bundleIds = []
  for (const name of ['platform', 'site'])
    bundleIds.push((await call('bundles.load', { path: resourcePath('demo/tdp', name) })).id)
  const sources = [`${folder({ 'hosts.ini': '[master]\nh1\n[edge]\nh2\n' })}/hosts.ini`]
  const { id } = await call('tdp.create', { name: 'prod', bundleIds, sources, withTopologies: true })
  await connectLabHosts(call, lab)

  const dialog = page.getByRole('dialog')
  const editor = page.getByRole('textbox', { name: 'Variables' })
  const inFolderOf = async (daemon: string, command: string) =>
    (await lab.host(daemon.slice(0, 2)).run(`cd /srv/windlass-demo/${daemon} && ${command}`)).trim()
  const events = async () => {
    const logs = Object.entries(DAEMONS).map(async ([name, daemon]) => [
      name,
      await inFolderOf(daemon, 'xargs < events.log'),
    ])
    return Object.fromEntries(await Promise.all(logs))
  }

  async function runPlan(outcome: string) {
    await dialog.getByRole('button', { name: 'Run', exact: true }).click({ timeout: 60_000 })
    await expect(dialog).toBeHidden()
    await expect(page.getByRole('status', { name: 'Run status' })).toHaveText(outcome, { timeout: 120_000 })
  }

  async function replaceLine(file: string, start: string, line: string) {
    await page.getByRole('row', { name: file }).click()
    await editor.locator('.cm-line', { hasText: start }).click()
    await page.keyboard.press('End')
    await page.keyboard.press('Shift+Home')
    await page.keyboard.insertText(line)
    await page.getByRole('button', { name: 'Save', exact: true }).click()
  }

  const deployed = 'configured started'
  await test.step('deploy both collections', async () => {
    await app.goTo(`/clusters/${id}/graph`)
    await page.getByRole('button', { name: /^Deploy/ }).click()
    await runPlan('Succeeded')
    expect(await events()).toEqual({ queue: deployed, api: deployed, metrics1: deployed, metrics2: deployed })
    expect(JSON.parse(await inFolderOf(DAEMONS.api, 'cat running.json'))).toMatchObject({
      workers: 4,
      queue_host: 'h1',
    })
    expect(await inFolderOf(DAEMONS.api, 'cat banner.txt')).toBe('Welcome to the demo site')
  })

  await test.step('the schema refuses a bad value', async () => {
    await app.goTo(`/clusters/${id}/variables`)
    await replaceLine('api/api.yml', 'port:', 'port: 0')
    await expect(page.getByRole('alert')).toContainText('must be >= 1')
    await page.getByRole('button', { name: 'Discard', exact: true }).click()
    await page.getByRole('button', { name: 'Discard changes' }).click()
  })

  await test.step('change one variable and apply it', async () => {
    await replaceLine('queue/queue.yml', 'port:', 'port: 5673')
    await expect(editor).not.toContainText('sample-password')
    await expect(page.getByText('Stale: api_server, queue, queue_broker')).toBeVisible()
    expect(await accessibilityFindings(page)).toEqual([])
    await page.getByRole('button', { name: 'Apply changes' }).click()
    await expect(dialog).toContainText(
      /Reconfigure and restart queue_broker on h1\s*settings › port changed in queue\/queue.yml/,
    )
    await runPlan('Succeeded')
    expect(await events()).toEqual({
      queue: `${deployed} configured restarted`,
      api: `${deployed} restarted`,
      metrics1: deployed,
      metrics2: deployed,
    })
    expect(JSON.parse(await inFolderOf(DAEMONS.queue, 'cat running.json'))).toMatchObject({
      port: 5673,
      admin_password: 'sample-password',
    })
  })

  await test.step('a restart fails on the second host, and only that is resumed', async () => {
    await inFolderOf(DAEMONS.metrics2, 'touch busy')
    await app.goTo(`/clusters/${id}/variables`)
    await replaceLine('metrics/metrics.yml', 'interval_seconds:', 'interval_seconds: 5')
    await page.getByRole('button', { name: 'Apply changes' }).click()
    await runPlan('Failed')
    const failedRun = page.url()
    await app.goTo(`/clusters/${id}/status`)
    await expect(page.getByRole('row', { name: /metrics agent h1 .*Up to date/ })).toBeVisible()
    await expect(page.getByRole('row', { name: /metrics agent h2 .*Restart.*did not finish/ })).toBeVisible()

    await inFolderOf(DAEMONS.metrics2, 'rm busy')
    await page.goBack()
    await page.getByRole('button', { name: /^Resume/ }).click()
    await runPlan('Succeeded')
    expect(page.url()).not.toBe(failedRun)
    const applied = `${deployed} configured restarted`
    expect(await events()).toEqual({
      queue: applied,
      api: `${deployed} restarted`,
      metrics1: applied,
      metrics2: applied,
    })
    expect((await cli('status', 'show', '--cluster', 'prod', '--stale')).stdout).toBe('Nothing is stale.')
  })
})
