import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { accessibilityFindings } from './support/accessibility.ts'
import { expect, test } from './support/fixtures.ts'
import { connectLabHosts } from './support/hosts.ts'
import { addLabNodes } from './support/zones.ts'

test.use({ labOptions: { zones: true } })

const project = {
  'inventory/hosts': '[dc1]\na1\na2\n[dc2]\nb1\n',
  'inventory/group_vars/dc1.yml': 'dc_instance_group: zone-a\n',
  'inventory/group_vars/dc2.yml': 'dc_instance_group: zone-b\n',
  'site.yml': `
- hosts: all
  gather_facts: false
  vars_prompt:
    - { name: banner, prompt: Login banner, private: false }
  tasks:
    - raw: echo {{ banner | quote }} through {{ lookup('pipe', 'hostname') }} >~/banner`,
}

test('one template changes the hosts of two zones through their own nodes', async ({
  app,
  page,
  call,
  cli,
  lab,
  folder,
}) => {
  test.setTimeout(180_000)
  const root = folder(project)
  const files = lab.hosts.map(({ home }) => join(home, 'banner'))
  const banners = () => files.map((file) => existsSync(file) && readFileSync(file, 'utf8').trim())
  const dialog = page.getByRole('dialog')
  const status = page.getByRole('status', { name: 'Run status' })
  const { id: bundleId } = await call('bundles.load', { path: root })
  await call('inventory.import', { sources: [join(root, 'inventory')], into: { name: 'prod' } })
  await connectLabHosts(call, lab)
  await addLabNodes(call, lab)

  await test.step('route reads the files alone', async () => {
    const { stdout } = await cli('route', '-i', join(root, 'inventory'), '--var', 'dc_instance_group', '--json')
    expect(JSON.parse(stdout)).toEqual({
      buckets: [
        { group: 'zone-a', hosts: ['a1', 'a2'] },
        { group: 'zone-b', hosts: ['b1'] },
      ],
    })
  })

  await test.step('the form takes a routing variable, but not together with slices', async () => {
    await app.goTo(`/bundles/${bundleId}`)
    await expect(page.getByRole('button', { name: 'Import: inventory' })).toBeVisible()
    await page.getByRole('button', { name: 'New template: site.yml' }).click()
    await dialog.getByLabel('Name', { exact: true }).fill('Baseline')
    await dialog.getByRole('combobox', { name: 'Cluster', exact: true }).click()
    await page.getByRole('option', { name: 'prod' }).click()
    await dialog.getByLabel('Routing variable').fill('dc_instance_group')
    await dialog.getByRole('textbox', { name: 'Slices' }).fill('2')
    await expect(dialog).toContainText('cannot both route and slice')
    await expect(dialog.getByRole('button', { name: 'Create' })).toBeDisabled()
    await dialog.getByRole('textbox', { name: 'Slices' }).fill('1')
    await dialog.getByRole('group', { name: 'Ask at launch' }).getByText('Limit').click()
    expect(await accessibilityFindings(page)).toEqual([])
    await dialog.getByRole('button', { name: 'Create' }).click()
  })

  await test.step('each zone is reached from its own node', async () => {
    await expect(dialog).toBeHidden()
    await page.getByRole('button', { name: 'Launch' }).click()
    await dialog.getByLabel('Login banner').fill('{{ welcome }}')
    await expect(dialog).toContainText(/3 hosts in .* \(2 steps\)/)
    await dialog.getByRole('button', { name: 'Run', exact: true }).click()
    await expect(status).toContainText('Succe', { timeout: 90_000 })
    expect(banners()).toEqual(['xa', 'xa', 'xb'].map((node) => `{{ welcome }} through ${node}`))
    files.forEach((file) => rmSync(file))
  })

  await test.step('without routing the hosts are unreachable', async () => {
    await cli('template', 'set', 'Baseline', '--instance-group-routing-var', '')
    const { exitCode, stdout } = await cli('template', 'run', 'Baseline', 'banner=hello', '--json')
    expect(exitCode).toBe(1)
    expect(stdout).toContain('Could not reach')
    expect(banners()).toEqual([false, false, false])
  })

  await test.step('a relaunched job keeps its bucket', async () => {
    await page.getByRole('main').getByText('zone-b', { exact: true }).first().click()
    await page.getByRole('button', { name: 'Relaunch this job' }).click()
    await dialog.getByRole('button', { name: 'Run', exact: true }).click()
    await expect.poll(banners, { timeout: 60_000 }).toEqual([false, false, '{{ welcome }} through xb'])
  })
})
