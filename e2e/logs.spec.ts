import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isAlive } from '../electron/ansible/testing/processes.ts'
import type { Call } from '../shared/contract/index.ts'
import { expect, test } from './support/fixtures.ts'

const BUNDLE = {
  'config.yaml': `
- type: cluster
  name: logs
  version: 1
  actions:
    flood: { type: job, script_type: python, script: flood.py, states: { available: any } }
    check: { type: job, script_type: ansible, script: check.yaml, states: { available: any } }
`,
  'flood.py': `
import os, time
print("\\n".join(f"\\x1b[0;32mline {n} of the flood\\x1b[0m" for n in range(1, 1000001)))
while not os.path.exists(open("gate-path").read()):
    time.sleep(0.05)
print("x" * 5000000 + "needle")
print("<b>the end</b>\\x1b]0;title\\x07")
`,
  'check.yaml': `
- hosts: all
  gather_facts: false
  tasks:
    - { name: Greet, debug: { msg: "Hello from {{ inventory_hostname }}" } }
    - { name: Check the disk, fail: { msg: The disk is full }, when: inventory_hostname == 'db2' }
    - { name: Count, debug: { msg: "{{ range(40) | list }}" } }
`,
}

async function launch(call: Call, path: string, action: string): Promise<number> {
  const bundle = await call('bundles.load', { path })
  const cluster = await call('clusters.create', { name: 'prod', bundleId: bundle.id })
  await call('hosts.add', { clusterId: cluster.id, text: 'db[1:3]' })
  return (await call('runs.launch', { request: { kind: 'action', objectId: cluster.id, action } })).runId
}

test('a million lines are followed, scrolled and searched', async ({ app, page, call, cli, folder }) => {
  const gate = join(folder(), 'gate')
  const runId = await launch(call, folder({ ...BUNDLE, 'gate-path': gate }), 'flood')
  await app.goTo(`/runs/${runId}`)
  const log = page.getByRole('log')
  const follow = page.getByRole('button', { name: 'Follow', exact: true })
  await expect(log.getByText('line 1000000 of')).toBeInViewport()

  await log.hover()
  await page.mouse.wheel(0, -600)
  await expect(follow).toHaveAttribute('aria-pressed', 'false')
  await log.press('Home')
  await expect(log.getByText('line 1 of')).toBeInViewport()
  writeFileSync(gate, '')
  expect((await cli('run', 'follow', String(runId))).exitCode).toBe(0)
  await expect(log.getByText('line 1 of')).toBeInViewport()
  await follow.click()
  await expect(log.getByText('<b>the end</b>', { exact: true })).toBeInViewport()

  const search = page.getByLabel('Search the log')
  await search.fill('LINE 77777')
  await expect(page.getByText('11 matches')).toBeVisible()
  await search.press('Shift+Enter')
  await expect(page.getByText('11 of 11')).toBeVisible()
  await expect(log.locator('[data-marked]')).toHaveText('line 777779 of the flood')
  await search.fill('needle')
  await expect(page.getByText('1 match', { exact: true })).toBeVisible()
  await search.press('Enter')
  await expect(log.locator('mark')).toBeInViewport()
})

test("a playbook's log is filtered, folded, copied and saved", async ({ app, page, call, cli, folder }) => {
  const runId = await launch(call, folder(BUNDLE), 'check')
  const printed = await cli('run', 'log', String(runId), '--follow')
  expect(printed.stdout).toMatch(/Hello from db3[^]*PLAY RECAP/)
  const followed = await cli('run', 'follow', String(runId))
  expect(followed).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('Check the disk, on db2: The disk is full'),
  })

  expect((await cli('run', 'list', '--cluster', 'prod')).stdout).toMatch(/^1 +failed +check/m)
  expect(JSON.parse((await cli('run', 'show', String(runId), '--json')).stdout).steps).toMatchObject([
    { status: 'failed' },
  ])

  await app.goTo(`/runs/${runId}`)
  const log = page.getByRole('log')
  await page.getByRole('button', { name: 'Fold all tasks' }).click()
  await expect(log.getByText('1 failed', { exact: true })).toBeVisible()
  await expect(log).not.toContainText('Hello')
  await page.getByRole('button', { name: 'First failure' }).click()
  await expect(log.locator('[data-marked]')).toContainText('The disk is full')

  await page.getByPlaceholder('All hosts').click()
  await page.getByRole('option', { name: 'db2' }).click()
  await expect(log).toContainText('Hello from db2')
  await expect(log).not.toContainText('db1')
  await page.getByRole('button', { name: 'Copy the lines shown' }).click()
  await expect(page.getByText('Copied 6 lines.')).toBeVisible()

  const path = join(folder(), 'saved.log')
  await app.answerPathDialog(path)
  await page.getByRole('button', { name: 'Save the whole log' }).click()
  await expect(page.getByText('Saved the log')).toBeVisible()
  expect(readFileSync(path, 'utf8').trim()).toBe(printed.stdout.trim())
})

test('a crash leaves the run interrupted, with its log, and the cluster free', async ({ app, call, cli, folder }) => {
  const files = { ...BUNDLE, 'flood.py': 'import os, time\nprint(os.getpid())\ntime.sleep(60)' }
  const runId = await launch(call, folder(files), 'flood')
  await expect.poll(async () => (await call('logs.read', { jobId: 1 })).next).toBe(1)
  await app.crash()

  const pid = Number((await cli('run', 'log', String(runId))).stdout)
  expect([pid > 0, isAlive(pid)]).toEqual([true, false])
  await app.start()
  const { status, objectId } = await app.call('runs.get', { runId })
  expect(status).toBe('interrupted')
  const again = await app.call('runs.launch', { request: { kind: 'action', objectId: objectId!, action: 'flood' } })
  expect((await cli('run', 'cancel', String(again.runId))).stdout).toContain('cancelled')
})
