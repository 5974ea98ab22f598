import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { resourcePath } from '../electron/platform/installation.ts'
import { expect, test } from './support/fixtures.ts'
import { connectLabHosts } from './support/hosts.ts'

test.use({ labOptions: { hosts: 2 } })

const button = (page, name) => page.getByRole('button', { name, exact: true })
const tab = (page, name) => page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name })
const runStatus = (page) => page.getByRole('status', { name: 'Run status' })
const node = (page, title) => page.locator('.react-flow__node').filter({ hasText: title })

async function openAction(page, name) {
  await button(page, 'Run action').click()
  await page.getByRole('menuitem', { name }).click()
}

test('an operator loads a bundle, builds a cluster and installs it on SSH hosts', async ({ app, page, lab }) => {
  const [db, web] = lab.hosts
  await page.getByRole('link', { name: 'Load a bundle' }).click()
  await app.answerPathDialog(resourcePath('demo/shop'))
  await button(page, 'Load a folder').click()
  await button(page, 'Create a cluster').click()
  await page.getByLabel('Name').fill('prod')
  await button(page, 'Create').click()

  await button(page, 'Run action').click()
  await expect(page.getByRole('menuitem', { name: /^Install/ })).toBeDisabled()
  await page.getByRole('menuitem', { name: /^prod: / }).click()
  await button(page, 'Add services').click()
  await page.getByRole('dialog').getByLabel('Web').check()
  await button(page, 'Add 2 services').click()

  await tab(page, 'Hosts').click()
  await button(page, 'Add hosts').click()
  await page.getByLabel('Host names').fill(`${db.name}\n${web.name}`)
  await button(page, 'Add 2 hosts').click()
  for (const host of lab.hosts) {
    await page.getByRole('gridcell', { name: host.name, exact: true }).click()
    await button(page, 'Edit connection').click()
    const fields = { Address: host.address, Port: String(host.port), User: host.user, 'Key file': host.keyFile }
    for (const [name, text] of Object.entries(fields)) await page.getByRole('textbox', { name, exact: true }).fill(text)
    await button(page, 'Save').click()
    await expect(page.getByRole('dialog')).toBeHidden()
  }

  await tab(page, 'Mapping').click()
  await page.getByLabel(`Select ${db.name}`).check()
  await button(page, /^Server/).click()
  await page.getByLabel(`Select ${web.name}`).check()
  await button(page, 'Save mapping').click()

  await openAction(page, /^Install/)
  await page.getByRole('textbox', { name: 'Release' }).fill('2.5')
  await expect(node(page, 'Verify release 2.5')).toBeVisible()
  await expect(page.getByText(/ 2 hosts in .* \(4 steps\)/)).toBeVisible()
  await button(page, 'Run').click()
  await expect(runStatus(page)).toHaveText(/Succe/, { timeout: 90_000 })
  await node(page, 'Set up the store').click()
  await expect(page.getByRole('log')).toContainText('Write the catalogue')

  const file = (host, name) => readFileSync(join(host.home, 'windlass-demo', host.name, 'shop', name), 'utf8')
  expect(file(db, 'RELEASE')).toBe('2.5\n')
  expect(JSON.parse(file(db, 'store.json'))).toMatchObject({ role: 'primary', catalogue: { Rope: '18' } })
  expect(file(web, 'index.html')).toContain('<li>Rope: 18.00 EUR</li>')

  const reopened = await app.restart()
  await app.goTo('/runs/1')
  await expect(runStatus(reopened)).toHaveText(/Succe/)
  await expect(reopened.getByRole('log')).toContainText('The part is in place')
})

const trial = {
  'config.yaml': `
- type: cluster
  name: trial
  version: 1
  actions:
    Wait: {type: task, states: {available: any, on_success: done, on_fail: broken}, scripts: [
      {name: Hold, script: hold.yaml, script_type: ansible}, {name: Mark, script: mark.yaml, script_type: ansible}]}
    Fail: {type: task, states: {available: any, on_fail: broken}, scripts: [
      {name: Refuse, script: fail.yaml, script_type: ansible}, {name: Mark, script: mark.yaml, script_type: ansible}]}
    Mark: {type: job, masking: , script: mark.yaml, script_type: ansible}`,
  'hold.yaml': `
- hosts: CLUSTER[0]
  gather_facts: false
  tasks:
    - debug: {msg: holding}
    - raw: for i in $(seq 600); do [ -e ~/go ] && break; sleep 0.1; done`,
  'fail.yaml': '- {hosts: CLUSTER, gather_facts: false, tasks: [{fail: {msg: The disk is too small}}]}',
  'mark.yaml': '- {hosts: CLUSTER, gather_facts: false, tasks: [{raw: touch ~/mark}]}',
}

test('logs are live, and cancel, a failing playbook and an unreachable host each show as such', async ({
  app,
  page,
  call,
  lab,
  folder,
}) => {
  const [first, second] = lab.hosts
  const bundle = await call('bundles.load', { path: folder(trial) })
  const { id: clusterId } = await call('clusters.create', { name: 'trial', bundleId: bundle.id })
  const { createdIds } = await call('hosts.add', { clusterId, text: `${first.name} ${second.name}` })
  await connectLabHosts(call, lab)
  const state = async () => (await call('objects.get', { objectId: clusterId })).state
  const marked = (host) => existsSync(join(host.home, 'mark'))
  async function launch(name) {
    await app.goTo(`/clusters/${clusterId}`)
    await openAction(page, name)
    await button(page, 'Run').click()
  }

  await test.step('cancel', async () => {
    await launch('Wait')
    await expect(page.getByRole('log')).toContainText('holding')
    await expect(runStatus(page)).toHaveText('Running')
    await button(page, 'Cancel run').click()
    await page.getByRole('dialog').getByRole('button', { name: 'Cancel run' }).click()
    await expect(runStatus(page)).toHaveText('Cancelled')
    writeFileSync(join(first.home, 'go'), '')
    expect([await state(), marked(first)]).toEqual(['created', false])
  })

  await test.step('a failing playbook', async () => {
    await launch('Fail')
    await expect(runStatus(page)).toHaveText('Failed')
    await expect(page.getByRole('region', { name: 'Outcome' })).toContainText('The disk is too small')
    expect([await state(), marked(first)]).toEqual(['broken', false])
  })

  await test.step('an unreachable host', async () => {
    await call('connections.set', { hostIds: [createdIds[1]], changes: { user: 'nobody-here' } })
    await launch('Mark')
    await expect(runStatus(page)).toHaveText('Failed', { timeout: 60_000 })
    await expect(page.getByRole('region', { name: 'Outcome' })).toContainText(new RegExp(`Unreachable.*${second.name}`))
    expect([marked(first), marked(second)]).toEqual([true, false])
  })
})
