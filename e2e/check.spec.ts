import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { accessibilityFindings } from './support/accessibility.ts'
import { expect, test } from './support/fixtures.ts'

const files = (target: string) => ({
  'config.yaml': `
- type: cluster
  name: shop
  version: 1
  actions:
    restart:
      display_name: Restart
      type: task
      states: { available: any, on_success: restarted }
      scripts:
        - { name: Notify, script: notify.py, script_type: python }
        - { name: Configure, script: site.yaml, script_type: ansible }`,
  'notify.py': 'raise SystemExit(1)',
  'site.yaml': `
- hosts: web*
  gather_facts: false
  tasks:
    - { name: Ask, pause: { prompt: Which port? }, register: port, run_once: true }
    - name: Write the settings
      copy: { content: "name shop\\nport {{ port.user_input }}\\n", dest: "${target}" }`,
})

test('a check states its reach, asks at a pause and shows what would change', async ({
  app,
  page,
  call,
  cli,
  folder,
}) => {
  test.slow()
  const target = join(folder({ 'shop.conf': 'name shop\nport 80\n' }), 'shop.conf')
  const bundle = await call('bundles.load', { path: folder(files(target)) })
  const cluster = await call('clusters.create', { name: 'prod-eu', bundleId: bundle.id })
  const { createdIds: hostIds } = await call('hosts.add', { text: 'web[1:2]\ndb1', clusterId: cluster.id })
  await call('connections.set', { hostIds, changes: { local: true } })

  await app.goTo(`/clusters/${cluster.id}`)
  await page.getByRole('button', { name: 'Run action' }).click()
  await page.getByRole('menuitem', { name: /^Restart/ }).click()
  const dialog = page.getByRole('dialog')
  await expect(dialog).toContainText('Restart 2 hosts in prod-eu (2 steps)')
  await dialog.getByLabel(/^Dry run/).check()
  await expect(dialog).toContainText('tasks marked check_mode: false really run')
  await dialog.getByRole('button', { name: 'Run check' }).click()

  await expect(page.getByRole('note').filter({ hasText: 'Paused' })).toContainText('Which port?', { timeout: 40_000 })
  expect(await accessibilityFindings(page)).toEqual([])
  await page.getByLabel('Answer').fill('8080')
  await page.getByRole('button', { name: 'Continue' }).click()

  await page.getByText('Changes (2 hosts)').click({ timeout: 40_000 })
  await expect(page.getByRole('article', { name: 'Write the settings on web1, web2' })).toContainText(
    '-port 80 +port 8080',
  )
  await expect(page.getByRole('status', { name: 'Run status' })).toHaveText('Succeeded')
  await expect(page.getByRole('heading', { name: 'Check: Restart on prod-eu' })).toBeVisible()
  await expect(page.locator('[data-status="not-checked"]').first()).toBeVisible()
  expect(await accessibilityFindings(page)).toEqual([])
  expect(readFileSync(target, 'utf8')).toBe('name shop\nport 80\n')

  await test.step('the terminal answers a run that was launched elsewhere', async () => {
    const request = { kind: 'action', objectId: cluster.id, action: 'restart' } as const
    const run = await call('runs.launch', { request, check: true })
    await expect.poll(() => call('questions.list', run), { timeout: 40_000 }).toHaveLength(1)
    expect((await cli('run', 'answer', String(run.runId), '81')).stdout).toBe('Answered “Ask”.')
    expect(await call('runs.wait', run)).toMatchObject({ status: 'success' })
  })

  await test.step('a script cannot answer, so its job fails', async () => {
    const { stdout, stderr } = await cli('action', 'run', 'restart', '--cluster', 'prod-eu', '--check')
    expect(stderr).toContain('There is no terminal to answer on')
    expect(stdout).toMatch(/Check: Restart on prod-eu: failed[^]*was declined/)
  })
})
