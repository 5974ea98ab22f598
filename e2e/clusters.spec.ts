import { expect, test } from './support/fixtures.ts'

const bundle = {
  'config.yaml': `
- { type: cluster, name: shop, version: 1 }
- { type: service, name: db, version: 1, required: true, components: { server: { constraint: [odd] }, agent: } }
`,
}

test('an operator builds a cluster of 2,000 hosts and maps it', async ({ page, call, cli, folder }) => {
  await call('bundles.load', { path: folder(bundle) })
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true })
  const tab = (name: string) => page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name })

  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Clusters' }).click()
  await button('Create cluster').click()
  await page.getByLabel('Name').fill('prod')
  await button('Create').click()

  await page.getByRole('list', { name: 'Concerns' }).getByRole('link', { name: 'Add services' }).click()
  await button('Add services').click()
  await button('Add 1 service').click()
  await expect(page.getByRole('dialog')).toBeHidden()

  await tab('Hosts').click()
  await button('Add hosts').click()
  await page.getByLabel('Host names').fill('db')
  await expect(page.getByRole('dialog')).toContainText('is the name of an inventory group')
  await page.getByLabel('Host names').fill('db[1:3], # the rest\nnode[0001:1997]')
  await button('Add 2,000 hosts').click()
  await expect(page.getByRole('dialog')).toBeHidden()

  await tab('Mapping').click()
  await page.getByLabel('Select db1').check()
  await page.getByLabel('Select db2').check()
  await expect(page.getByLabel('Broken rules')).toHaveText('db.server needs an odd number of hosts, and is on 2 hosts.')
  await expect(button('Save mapping')).toBeDisabled()

  await tab('Overview').click()
  await button('Keep editing').click()
  await page.getByLabel('Select db2').uncheck()
  await button(/^agent/).click()
  await page.getByLabel('Filter hosts').fill('node')
  await page.getByLabel('Select all').check()

  await cli('mapping', 'add', 'prod', 'db.server=db[1:3]')
  await button('Save mapping').click()
  await expect(page.getByText('Mapping saved.')).toBeVisible()

  const { stdout } = await cli('mapping', 'show', 'prod')
  expect(stdout).toMatch(/db\.server +db1, db2, db3 /)
  expect(stdout).toMatch(/db\.agent +node0001, .* and 1989 more/)
  await tab('Overview').click()
  await expect(page.getByText('No issues, locks or flags.')).toBeVisible()
})
