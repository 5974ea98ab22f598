import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { hasNamespaces } from './lab/lab.ts'
import { expect, test } from './support/fixtures.ts'
import { connectLabHosts } from './support/hosts.ts'

const BUNDLE = {
  'config.yaml': `
- type: cluster
  name: zoned
  version: 1
  contract_version: '2.1'
  venv: '2.16'
  actions:
    mark:
      display_name: Mark
      states: { available: any }
      scripts:
        - { name: mark, script: mark.yml, script_type: ansible }
`,
  'mark.yml': `
- hosts: all
  gather_facts: false
  tasks:
    - raw: echo {{ lookup('pipe', 'hostname') }} >~/mark
`,
}

test.skip(!hasNamespaces, 'Zones need root.')
test.use({ labOptions: { zones: { xa: ['a1'], xb: ['b1'] } } })

test("a cluster's action reaches two zones, each through its own node", async ({
  app,
  page,
  call,
  cli,
  lab,
  folder,
}) => {
  const button = (name) => page.getByRole('button', { name, exact: true })
  const dialog = page.getByRole('dialog')
  const [xa, xb] = [lab.host('xa'), lab.host('xb')]

  await test.step('add the nodes', async () => {
    await page.getByRole('link', { name: 'Execution nodes' }).click()
    await button('Add a node').click()
    const fields = { Name: 'xa', Address: xa.address, Port: String(xa.port), User: xa.user, 'Key file': xa.keyFile }
    for (const [name, text] of Object.entries(fields))
      await dialog.getByRole('textbox', { name, exact: true }).fill(text)
    await dialog.getByPlaceholder('name a new one').fill('zone-a')
    await page.keyboard.press('Enter')
    await button('Add and check').click()
    await expect(page.getByRole('complementary', { name: 'xa' })).toContainText('Healthy', { timeout: 60_000 })
    const login = ['--address', xb.address, '--port', String(xb.port), '--key-file', xb.keyFile]
    expect((await cli('node', 'add', 'xb', ...login, '--groups', 'zone-b')).stdout).toMatch(/xb +healthy +zone-b/)
    await page.getByRole('link', { name: 'Instance groups' }).click()
    await expect(page.getByRole('row', { name: /zone-b/ })).toContainText('1 of 1 ready')
    await page.getByRole('row', { name: /zone-b/ }).click()
  })

  await test.step('route the cluster', async () => {
    const bundle = await call('bundles.load', { path: folder(BUNDLE) })
    const { id } = await call('clusters.create', { name: 'prod', bundleId: bundle.id })
    await call('hosts.add', { clusterId: id, text: 'a1 b1' })
    await connectLabHosts(call, lab)
    expect((await cli('routing', 'set', 'prod', '--default', 'zone-a')).stdout).toMatch(/b1 +zone-a/)
    await app.goTo(`/clusters/${id}/routing`)
    await page.getByRole('row', { name: /b1/ }).getByRole('checkbox').check()
    await button('Set instance group').click()
    await page.getByRole('menuitem', { name: 'zone-b' }).click()
    await expect(page.getByRole('row', { name: /b1/ })).toContainText('set on the host')
  })

  await test.step('launch, once the split is allowed', async () => {
    await button('Run action').click()
    await page.getByRole('menuitem', { name: 'Mark' }).click()
    await expect(dialog.getByRole('alert')).toContainText('zone-a (a1), zone-b (b1)')
    await expect(button('Run')).toBeDisabled()
    await dialog.getByLabel('Split steps among instance groups').check()
    await expect(dialog.getByRole('row', { name: /b1/ })).toContainText('zone-b')
    await button('Run').click()
    await expect(page.getByRole('status', { name: 'Run status' })).toContainText('Succeeded', { timeout: 90_000 })
    expect(lab.hosts.map(({ home }) => readFileSync(join(home, 'mark'), 'utf8'))).toEqual(['xa\n', 'xb\n'])
  })
})
