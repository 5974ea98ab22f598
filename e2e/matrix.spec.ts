import Database from 'better-sqlite3'
import { join } from 'node:path'
import { accessibilityFindings } from './support/accessibility.ts'
import { expect, test } from './support/fixtures.ts'

const bundle = {
  'config.yaml':
    '- {type: cluster, name: app, version: 1, actions: {check: {type: job, masking: , script: check.yaml, script_type: ansible}}}',
  'check.yaml': `
- hosts: all
  gather_facts: false
  tasks:
    - {name: Greet, debug: {msg: hello}}
    - {name: Await the quorum, debug: {msg: not yet}, register: seen, until: inventory_hostname != 'db2', retries: 2, delay: 0}
    - {name: Finish, debug: {msg: done}}`,
}

test('the matrix puts failures first, counts retries, leads to the log, and copes with 2,000 hosts', async ({
  app,
  page,
  call,
  folder,
  dataDir,
}) => {
  const { id: bundleId } = await call('bundles.load', { path: folder(bundle) })
  const { id: clusterId } = await call('clusters.create', { name: 'prod', bundleId })
  await call('hosts.add', { clusterId, text: 'db[1:3]' })
  const { runId } = await call('runs.launch', { request: { kind: 'action', objectId: clusterId, action: 'check' } })
  await call('runs.wait', { runId })
  // Ansible itself would need a minute for so many, so the other hosts repeat the results of db1.
  const database = new Database(join(dataDir, 'windlass.db'))
  database.exec(`
    with recursive n(i) as (select 1 union all select i + 1 from n where i < 1997)
    insert into task_results (job_id, host, task, status, retries, row, spans)
    select job_id, format('node%04d', i), task, status, retries, row, spans from task_results, n where host = 'db1'`)
  database.close()

  await app.goTo(`/runs/${runId}`)
  await page.getByText('Matrix', { exact: true }).click()
  const matrix = page.getByRole('table', { name: 'Hosts by task' })
  await expect(page.getByText('2,000 hosts · 3 tasks')).toBeVisible()
  await expect(matrix.getByRole('rowheader').first()).toHaveText('db2')
  expect(await accessibilityFindings(page)).toEqual([])
  await matrix.press('End')
  await expect(matrix.getByRole('rowheader', { name: 'node1997' })).toBeInViewport()
  expect(await matrix.getByRole('row').count()).toBeLessThan(60)

  await page.getByLabel('Filter hosts').fill('db')
  await matrix.getByRole('button', { name: 'db2, Await the quorum: Failed, retry 2' }).click()
  await expect(page.getByRole('log').locator('[data-marked]')).toContainText('db2')

  await page.getByRole('button', { name: 'Slowest tasks' }).click()
  await expect(page.getByRole('dialog').getByRole('row')).toHaveCount(4)
})
