import { join } from 'node:path'
import { accessibilityFindings } from './support/accessibility.ts'
import { expect, test } from './support/fixtures.ts'

test('a workflow is built on the graph, run, and given a schedule and a webhook', async ({
  app,
  page,
  call,
  folder,
}) => {
  const button = (name) => page.getByRole('button', { name, exact: true })
  const dialog = page.getByRole('dialog')
  const box = (name) => page.locator('.react-flow__node', { hasText: name })
  async function choose(label, option) {
    await page.getByRole('combobox', { name: label, exact: true }).click()
    await page.getByRole('option', { name: option, exact: true }).click()
  }
  const play = (task) => `- hosts: localhost\n  gather_facts: false\n  tasks:\n    - ${task}:\n`
  const path = folder({ hosts: 'web1\n', 'Deploy.yml': play('fail'), 'Undo.yml': play('debug') })
  const { id: bundleId } = await call('bundles.load', { path })
  const { clusterId } = await call('inventory.import', { sources: [join(path, 'hosts')], into: { name: 'prod' } })
  for (const name of ['Deploy', 'Undo'])
    await call('templates.create', { name, bundleId, clusterId, playbook: `${name}.yml` })

  await test.step('build', async () => {
    await app.goTo('/workflows')
    await button('New workflow').click()
    await dialog.getByLabel('Name').fill('Release')
    await button('Create').click()
    for (const name of ['Deploy', 'Undo']) {
      await button('Add node').click()
      await choose('Job template', name)
      await button('Add').click()
    }
    await box('Deploy').locator('.source').dragTo(box('Undo').locator('.target'))
    await choose('Edge from Deploy', 'On failure')
    await box('Deploy').getByRole('button').press('Enter')
    await choose('Add a node to follow', 'Undo')
    await expect(page.getByText('cannot have a cycle: Deploy → Undo → Deploy')).toBeVisible()
    await box('Undo').click()
    await button('Save').click()
    await expect(button('Launch')).toBeEnabled()
  })

  await test.step('run, and follow a node to its own run', async () => {
    await button('Launch').click()
    await button('Run').click()
    await expect(page.getByRole('status', { name: 'Run status' })).toHaveText(/Succe/, { timeout: 40_000 })
    await box('Deploy').getByRole('button').first().click()
    await page.getByRole('link', { name: /^run #?2$/i }).click()
    await expect(page.getByRole('heading', { name: 'Deploy', level: 1 })).toBeVisible()
  })

  await test.step('schedule it', async () => {
    await app.goTo('/triggers')
    await button('New schedule').click()
    await dialog.getByText('Workflow', { exact: true }).click()
    await choose('Workflow to launch', 'Release')
    await dialog.getByLabel('Cron pattern').fill('30 4 29 2 *')
    await expect(dialog.getByRole('group', { name: 'Next times' })).toContainText('Feb 29')
    await button('Save').click()
    await expect(page.getByRole('row', { name: /Release schedule.*Workflow Release.*Feb 29/ })).toBeVisible()
    await expect(dialog).toBeHidden()
    expect(await accessibilityFindings(page)).toEqual([])
  })

  await test.step('a webhook shows its secret once', async () => {
    await button('New webhook').click()
    await choose('Job template', 'Undo')
    await button('Save').click()
    await expect(page.getByText(/^[0-9a-f]{64}$/)).toBeVisible()
    await button('Done').click()
    await expect(page.getByText('The listener is off')).toBeVisible()
  })
})
