import { accessibilityFindings } from './support/accessibility.ts'
import { expect, test } from './support/fixtures.ts'

const files = {
  'config.yaml': `
- type: cluster
  name: shop
  version: 1
  actions:
    check: { type: job, script: check.yaml, script_type: ansible, states: { available: any } }`,
  'check.yaml': `
- hosts: localhost
  gather_facts: false
  tasks:
    - adcm_check: { title: Disk, result: false, msg: "The <b>disk</b> is full", group_title: Storage, group_fail_msg: Not ready }
    - adcm_check: { title: Clock, result: true, msg: In step }
    - adcm_custom_log: { name: sizes, format: json, content: { free: 0 } }`,
}

test("checks and attached logs stand beside the job's log", async ({ page, call, cli, folder }) => {
  const bundle = await call('bundles.load', { path: folder(files) })
  const cluster = await call('clusters.create', { name: 'prod', bundleId: bundle.id })
  const { runId } = await call('runs.launch', { request: { kind: 'action', objectId: cluster.id, action: 'check' } })
  await page.getByRole('grid', { name: 'Recent runs' }).press('Enter')
  const dock = page.getByRole('region', { name: 'Step', exact: true })

  await dock.getByText('Checks (1 of 2 failed)').click()
  await expect(dock.getByRole('row', { name: /Failed.*Storage.*Not ready/ })).toBeVisible()
  await dock.getByRole('row', { name: /Disk/ }).click()
  await expect(dock.getByRole('complementary', { name: 'Disk' })).toContainText('The <b>disk</b> is full')
  expect(await accessibilityFindings(page)).toEqual([])

  await dock.getByText('Attached logs (1)').click()
  await expect(dock.getByRole('textbox', { name: 'sizes' })).toContainText('"free": 0')

  const { stdout } = await cli('run', 'reports', String(runId))
  expect(stdout).toContain('FAILED  Storage: Not ready\n  FAILED  Disk (localhost): The <b>disk</b> is full')
  expect(stdout).toContain('--- sizes.json (localhost)')
})
