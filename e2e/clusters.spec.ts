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

test('an operator takes a cluster apart, and each refusal says why', async ({ app, page, call, folder }) => {
  const { id: bundleId } = await call('bundles.load', { path: folder(bundle) })
  const { id: clusterId } = await call('clusters.create', { name: 'prod', bundleId })
  const { ids } = await call('services.add', { clusterId, names: ['db'] })
  await call('hosts.add', { text: 'h[1:3]', clusterId })
  const dialog = page.getByRole('dialog')
  async function choose(menu: string, item: string) {
    await page.getByRole('button', { name: menu }).click()
    await page.getByRole('menuitem', { name: item }).click()
  }

  await app.goTo(`/objects/${ids[0]}`)
  await choose('More for db', 'Remove service')
  await dialog.getByRole('button', { name: 'Remove' }).click()
  await expect(dialog).toContainText('The bundle requires db in every cluster.')
  await dialog.getByRole('button', { name: 'Cancel' }).click()

  await app.goTo(`/clusters/${clusterId}`)
  await choose('More for prod', 'Rename')
  await dialog.getByLabel('Name').fill('old')
  await dialog.getByRole('button', { name: 'Save' }).click()
  await choose('More for old', 'Delete cluster')
  await expect(dialog).toContainText(/deletes 1 service.*leaves 3 hosts in no cluster/)
  await dialog.getByRole('button', { name: 'Delete cluster' }).click()
  await expect(page.getByText('No clusters yet')).toBeVisible()

  await app.goTo('/hosts')
  await page.getByLabel('Select h1').check()
  await page.getByLabel('Select h2').check()
  await choose('With selected', 'Delete')
  await dialog.getByRole('button', { name: 'Delete' }).click()
  await expect(dialog).toBeHidden()
  expect(await call('hosts.list', {})).toMatchObject([{ name: 'h3', cluster: null }])
})
