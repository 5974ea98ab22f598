import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { resourcePath } from '../electron/platform/installation.ts'
import { expect, test } from './support/fixtures.ts'
import { connectLabHosts } from './support/hosts.ts'

const button = (page, name) => page.getByRole('button', { name, exact: true })
const runStatus = (page) => page.getByRole('status', { name: 'Run status' })
const changes = (page) => page.getByRole('region', { name: 'Changes in the console' })

async function openAction(app, clusterId, name) {
  await app.goTo(`/clusters/${clusterId}`)
  await button(app.page, 'Run action').click()
  await app.page.getByRole('menuitem', { name: new RegExp(`^${name}`) }).click()
}

async function mapped(call, clusterId) {
  const { hosts, components } = await call('mapping.get', { clusterId })
  return Object.fromEntries(hosts.map(({ id, name }) => [name, components[0].hostIds.includes(id)]))
}

test.describe(() => {
  test.use({ labOptions: { hosts: 3 } })

  test('an umbrella cluster registers, syncs and deregisters the hosts of another', async ({
    app,
    page,
    call,
    lab,
  }) => {
    test.slow()
    const bundle = await call('bundles.load', { path: resourcePath('demo/watchtower') })
    const { id: clusterId } = await call('clusters.create', { name: 'tower', bundleId: bundle.id })
    await call('services.add', { clusterId, names: ['monitoring'] })
    const { id: sourceId } = await call('clusters.create', { name: 'prod-eu' })
    const agentDir = (name) => join(lab.host(name).home, 'windlass-demo', name, 'agent')
    const agentFile = (name, file) => readFileSync(join(agentDir(name), file), 'utf8')

    async function growSource(text) {
      await call('hosts.add', { clusterId: sourceId, text })
      await connectLabHosts(call, lab)
    }
    async function run(action, preview, status) {
      await openAction(app, clusterId, action)
      await page.getByRole('textbox', { name: 'Cluster' }).fill('prod-eu')
      for (const text of preview) await expect(changes(page)).toContainText(text)
      await button(page, 'Run').click()
      await expect(runStatus(page)).toHaveText(status, { timeout: 120_000 })
    }

    await test.step('Register', async () => {
      await growSource('h1 h2')
      await run('Register', ['2 duplicates to create', '2 hosts join the action host group prod-eu'], /Succe/)
      expect(await mapped(call, clusterId)).toEqual({ h1: true, h2: true })
      expect(agentFile('h2', 'report')).toContain('cluster = prod-eu')
    })

    await test.step('a failed install leaves the mapping alone', async () => {
      await growSource('h3')
      mkdirSync(dirname(agentDir('h3')), { recursive: true })
      writeFileSync(agentDir('h3'), 'A file where the folder should go.')
      await run('Sync', ['1 duplicate to create, 2 already here'], 'Failed')
      expect(await mapped(call, clusterId)).toEqual({ h1: true, h2: true, h3: false })
    })

    await test.step('Sync installs on the new host only', async () => {
      rmSync(agentDir('h3'))
      await run('Sync', ['1 host to mark for monitoring.agent.add', '1 placement to add'], /Succe/)
      expect(await mapped(call, clusterId)).toEqual({ h1: true, h2: true, h3: true })
      const installations = lab.hosts.map(({ name }) => agentFile(name, 'history').trim().split('\n').length)
      expect(installations).toEqual([1, 1, 1])
    })

    await test.step('Deregister, after the source is gone', async () => {
      await call('clusters.delete', { clusterId: sourceId })
      await run('Deregister', ['3 duplicates to unmap and delete', 'config host group prod-eu to delete'], /Succe/)
      expect(await mapped(call, clusterId)).toEqual({})
      expect(lab.hosts.filter(({ name }) => existsSync(agentDir(name)))).toEqual([])
    })
  })
})

const expandable = {
  'config.yaml': `
- type: cluster
  name: grid
  version: 1
  actions:
    Expand: {type: job, masking: , script: pass.py, script_type: python,
      hc_acl: [{service: db, component: node, action: add}]}
- {type: service, name: db, version: 1, components: {node: , spare: }}`,
  'pass.py': '',
}

test('an action with hc_acl takes its change to the mapping in the dialog and on the command line', async ({
  app,
  page,
  call,
  cli,
  folder,
}) => {
  const bundle = await call('bundles.load', { path: folder(expandable) })
  const { id: clusterId } = await call('clusters.create', { name: 'grid', bundleId: bundle.id })
  await call('services.add', { clusterId, names: ['db'] })
  await call('hosts.add', { clusterId, text: 'n[1:3]' })
  expect(await cli('action', 'run', 'Expand', '-c', 'grid', '--map', 'db.node=n1')).toMatchObject({ exitCode: 0 })
  expect((await cli('action', 'run', 'Expand', '-c', 'grid', '--unmap', 'db.node=n1')).stderr).toContain(
    'may not remove',
  )

  await openAction(app, clusterId, 'Expand')
  await page.getByLabel('Select n1').uncheck()
  await expect(page.getByRole('list', { name: 'Broken rules' })).toContainText('may not remove db.node from n1')
  await expect(button(page, 'Next')).toBeDisabled()
  await page.getByLabel('Select n1').check()
  await page.getByLabel('Select n3').check()
  await button(page, 'Next').click()
  await button(page, 'Mapping: 1 placement to add, 0 to remove').click()
  await expect(page.getByLabel('Select n3')).toBeChecked()
  await button(page, 'Next').click()
  await button(page, 'Run').click()
  await expect(runStatus(page)).toHaveText(/Succe/)
  expect(await mapped(call, clusterId)).toEqual({ n1: true, n2: false, n3: true })
})
