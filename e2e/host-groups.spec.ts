import { accessibilityFindings } from './support/accessibility.ts'
import { expect, test } from './support/fixtures.ts'

const bundle = {
  'config.yaml': `
- type: cluster
  name: shop
  version: 1
  config_group_customization: true
  config:
    - { name: workers, display_name: Workers, type: integer, default: 4 }
    - { name: region, display_name: Region, type: string, default: eu, group_customization: false }
    - { name: tls, display_name: TLS, type: group, activatable: true, active: true, subs: [{ name: port, type: integer, default: 443 }] }
  actions:
    restart:
      display_name: Restart
      type: task
      masking:
      allow_for_action_host_group: true
      scripts: [{ name: restart, script: restart.py, script_type: python }]
`,
  'restart.py': '',
}

test('an operator groups hosts, overrides a value and shares hosts with another cluster', async ({
  app,
  page,
  call,
  cli,
  folder,
}) => {
  const { id: bundleId } = await call('bundles.load', { path: folder(bundle) })
  const { id: prod } = await call('clusters.create', { name: 'prod', bundleId })
  await call('clusters.create', { name: 'umbrella', bundleId })
  await call('hosts.add', { text: 'db[1:3]', clusterId: prod })
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true })
  const tab = (name: string) => page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name })

  await test.step('a config host group', async () => {
    await app.goTo(`/clusters/${prod}/host-groups`)
    await button('Create group').click()
    await page.getByLabel('Name').fill('big')
    await button('Create').click()
    await page.getByLabel('Select db2').check()
    await button('Add 1 host').click()
    await expect(tab('Hosts')).toContainText('1')
    await tab('Overrides').click()
    const workers = page.getByLabel('Workers', { exact: true })
    await expect(workers).toBeDisabled()
    await expect(page.getByLabel('Override Region')).toBeDisabled()
    await page.getByLabel('Override Workers').check()
    await workers.fill('16')
    expect(await accessibilityFindings(page)).toEqual([])
    await button('Save').click()
    await expect(tab('Overrides')).toContainText('1')
    expect((await cli('config', 'show', '-c', 'prod', '-g', 'big')).stdout).toContain("workers = 16  # the group's own")

    await page.getByLabel('Override Workers').uncheck()
    await expect(workers).toHaveValue('4')
    await button('Save').click()
    await expect(tab('Overrides')).toContainText('0')
    await page.getByText('History', { exact: true }).click()
    await expect(page.getByText('(follows the owner)')).toBeVisible()
  })

  await test.step('a non-blocking run on an action host group', async () => {
    await cli('group', 'create', 'canary', 'db[1:2]', '-c', 'prod', '--type', 'action')
    await app.goTo(`/clusters/${prod}/host-groups`)
    await page.getByRole('link', { name: 'canary' }).click()
    await button('Run on this group').click()
    await page.getByRole('menuitem', { name: 'Restart' }).click()
    await page.getByLabel('Non-blocking').check()
    await button('Run').click()
    await expect(page.getByRole('heading', { name: 'Restart on canary of prod' })).toBeVisible()
  })

  await test.step('duplicates and the topology', async () => {
    await app.goTo(`/clusters/${prod}/hosts`)
    await page.getByLabel('Select db1').check()
    await button('With selected').click()
    await page.getByRole('menuitem', { name: 'Duplicate into a cluster' }).click()
    await button('Duplicate').click()
    await expect(page.getByText('Created 1 duplicate in umbrella.')).toBeVisible()
    expect((await cli('host', 'duplicate', 'db[1:2]', '--into', 'umbrella')).stdout).toBe(
      'Created 1 duplicate in umbrella, which already had 1 of the machines.',
    )
    await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Topology' }).click()
    await expect(page.getByLabel('prod to umbrella: 2 hosts')).toBeAttached()
    await button(/^umbrella.*holds 2 duplicates/i).click()
    expect(await accessibilityFindings(page)).toEqual([])
    await page.getByRole('link', { name: 'db2' }).click()
    await expect(page.getByRole('region', { name: 'The same machine' })).toContainText('db2 in prod')
  })
})
