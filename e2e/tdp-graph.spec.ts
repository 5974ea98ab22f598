import { join } from 'node:path'
import { collectionFiles } from '../electron/bundles/tdp/testing/collections.ts'
import { expect, test } from './support/fixtures.ts'

test('a TDP cluster is created, planned from its graph, and planned alike by the command line', async ({
  app,
  page,
  call,
  cli,
  folder,
}) => {
  const root = folder({
    ...collectionFiles({
      db_install: { after: [], hosts: 'db' },
      db_config: { after: ['db_install'], hosts: 'db' },
      web_install: { after: [], hosts: 'web' },
      web_config: { after: ['web_install', 'db_config'], hosts: 'web' },
      db_check: { hosts: 'db' },
    }),
    'galaxy.yml': 'namespace: our\nname: own',
    'topology.ini': '[db:children]\nmaster\n[web:children]\nmaster',
  })
  const hosts = join(folder({ 'hosts.ini': '[master]\nm1 ansible_connection=local' }), 'hosts.ini')
  await call('bundles.load', { path: root })
  const dialog = page.getByRole('dialog')

  await test.step('create', async () => {
    await app.goTo('/clusters')
    await page.getByRole('button', { name: 'New TDP cluster' }).click()
    await dialog.getByLabel('Name', { exact: true }).fill('site')
    await dialog.getByLabel('Add a collection').selectOption({ index: 1 })
    await dialog.getByLabel('Inventory', { exact: true }).fill(hosts)
    await dialog.getByRole('button', { name: 'Create' }).click()
  })

  await test.step('run up to a node, with the plan edited as text', async () => {
    await page.getByTitle('db_config', { exact: true }).click()
    await page.getByRole('button', { name: 'Run up to here' }).click()
    await expect(dialog.getByText(/Deploy up to db_config.* 1 host in .* \(2 steps\)/)).toBeVisible()
    await dialog.getByRole('button', { name: 'Edit as text' }).click()
    await expect(dialog.getByLabel('Plan text')).toHaveText('db_installdb_config')
    await dialog.getByLabel('Plan text').fill('db_check on m1')
    await expect(dialog.getByText(/Custom plan.* 1 host in .* \(1 step\)/)).toBeVisible()
    await dialog.getByRole('button', { name: 'Run', exact: true }).click()
    await expect(page.getByRole('heading', { name: 'Custom plan' })).toBeVisible()
    expect((await call('runs.wait', { runId: 1 })).status).toBe('success')
  })

  await test.step('the command line', async () => {
    const operations = ['db_install', 'db_config'].map((operation) => ({ operation, host: 'm1' }))
    for (const from of [
      ['--cluster', 'site'],
      ['--collection', root, '-i', hosts, '-i', join(root, 'topology.ini')],
    ]) {
      const { stdout } = await cli('plan', 'dag', ...from, '--target', 'db_config', '--host', 'm1', '--json')
      expect(JSON.parse(stdout)).toEqual({ operations })
    }
  })
})
