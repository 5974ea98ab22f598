import { expect, test } from './support/fixtures.ts'

const button = (page, name) => page.getByRole('button', { name, exact: true })
const job = '{type: job, masking: , script: pass.py, script_type: python}'

const bundles = [
  {
    'EULA.txt': 'Use it kindly.',
    'config.yaml': `
- {type: provider, name: metal, version: 1, license: EULA.txt, actions: {Scan: ${job}}}
- {type: host, name: box, version: 1, config: [{name: rack, type: string, default: A}]}`,
  },
  {
    'config.yaml':
      '{type: cluster, name: zoo, version: 2, export: port, config: [{name: port, type: integer, default: 1}]}',
  },
  {
    'terms.txt': 'Keep backups.',
    'config.yaml': `
- type: cluster
  name: app
  version: 1
  allow_maintenance_mode: true
  import: {zoo: {required: true, versions: {min: 1, max: 2}}}
  actions: {Deploy: ${job}}
- type: service
  name: db
  version: 1
  license: terms.txt
  components: {node: }
  actions: {adcm_turn_on_maintenance_mode: ${job}, adcm_delete_service: ${job}}`,
  },
].map((files) => ({ ...files, 'pass.py': '' }))

test('providers, licences, imports and maintenance mode', async ({ app, page, call, cli, folder }) => {
  test.slow()
  const ids = []
  for (const files of bundles) ids.push((await call('bundles.load', { path: folder(files) })).id)
  await call('clusters.create', { name: 'keeper', bundleId: ids[1] })
  const { id: clusterId } = await call('clusters.create', { name: 'prod', bundleId: ids[2] })
  const deploy = page.getByRole('menuitem', { name: /^Deploy/ })

  async function followObstacle(reason) {
    await app.goTo(`/clusters/${clusterId}`)
    await button(page, 'Run action').click()
    await expect(deploy).toBeDisabled()
    await page.getByRole('menuitem', { name: reason, disabled: false }).click()
  }

  await test.step('a provider, after its licence, with hosts', async () => {
    await app.goTo('/providers')
    await button(page, 'Create provider').click()
    await page.getByRole('textbox', { name: 'Name' }).fill('rack')
    await expect(page.getByRole('region', { name: 'Licence of metal' })).toHaveText('Use it kindly.')
    await expect(button(page, 'Create')).toBeDisabled()
    await page.getByLabel('I accept the licence of metal').check()
    await button(page, 'Create').click()
    await expect(page.getByRole('heading', { name: 'rack' })).toBeVisible()
    await app.goTo(`/objects/${(await call('providers.list', {}))[0].id}/hosts`)
    await button(page, 'Add hosts').click()
    await page.getByLabel('Host names').fill('m1')
    await button(page, 'Add 1 host').click()
    await expect(page.getByRole('row', { name: /m1/ })).toBeVisible()
    await call('hosts.add', { clusterId, text: 'm1' })
    expect(await cli('action', 'run', 'Scan', '--provider', 'rack')).toMatchObject({ exitCode: 0 })
  })

  await test.step('a required import, from the blocked action to the topology', async () => {
    await followObstacle(/required import zoo/)
    await page.getByRole('checkbox', { name: 'keeper' }).click()
    await expect(page.getByRole('checkbox', { name: 'keeper' })).toBeChecked()
    expect((await cli('import', 'list', '-c', 'prod')).stdout).toContain('keeper')
    await app.goTo('/topology')
    await expect(page.getByLabel('keeper to prod: 1 import')).toBeAttached()
    await page.getByRole('button', { name: /^keeper/ }).click()
    await expect(page.getByRole('row', { name: /prod.*keeper/ })).toBeVisible()
  })

  await test.step('a host in maintenance blocks the action, which leads to its switch', async () => {
    expect(await cli('maintenance', 'on', '--host', 'm1')).toMatchObject({ exitCode: 0 })
    await followObstacle(/In maintenance mode: m1/)
    await expect(page.getByText('In maintenance', { exact: true })).toBeVisible()
    await page.getByRole('switch', { name: 'Maintenance mode' }).click()
    await expect(page.getByText('In maintenance', { exact: true })).toBeHidden()
  })

  await test.step("a service's licence and reserved actions", async () => {
    expect(await cli('service', 'add', 'prod', 'db')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('Keep backups.'),
    })
    await cli('service', 'add', 'prod', 'db', '--accept-licence')
    const [{ id, components }] = await call('services.list', { clusterId })
    const [{ id: hostId }] = await call('hosts.list', { clusterId })
    await call('mapping.save', { clusterId, delta: { add: [{ hostId, componentId: components[0].id }], remove: [] } })
    await app.goTo(`/objects/${id}`)
    await button(page, 'More for db').click()
    await page.getByRole('menuitem', { name: 'Remove service…' }).click()
    await expect(page.getByRole('dialog', { name: 'adcm_delete_service' })).toBeVisible()
    await button(page, 'Cancel').click()
    await page.getByRole('switch', { name: 'Maintenance mode' }).click()
    await button(page, 'Run').click()
    await expect(page.getByText('so the mode of db stays off')).toBeVisible({ timeout: 30_000 })
  })
})
