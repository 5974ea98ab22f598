import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/fixtures.ts'

test('an author builds a plugin, and an operator sets one up and runs it', async ({
  app,
  page,
  call,
  folder,
  dataDir,
}) => {
  const press = (name) => page.getByRole('button', { name, exact: true }).click()
  const dialog = page.getByRole('dialog')

  await test.step('create, build and load', async () => {
    await app.goTo('/bundles')
    await press('Plugin builder')
    await page.getByLabel('Plugin folder').fill(join(folder({}), 'kernel'))
    await press('Check')
    await expect(dialog.getByRole('alert')).toContainText('There is no folder')
    await press('Create')
    await expect(dialog).toContainText('Plugin is created')
    await press('Build')
    await expect(dialog).toContainText('kernel-1.0-1.0.0-1.noarch.rpm')
    await press('Load it')
    await expect(page.getByRole('grid', { name: 'Bundles' })).toContainText('Title of kernel')
  })

  const { parts } = await call('demo.setUp', {})
  await test.step('fill in settings that restrict each other', async () => {
    await app.goTo(`/clusters/${parts.find(({ launch }) => launch.kind === 'plugins')!.clusterId}/plugins`)
    const contact = page.getByRole('textbox', { name: 'Contact', exact: true })
    await expect(contact).toBeDisabled()
    await page.getByLabel('Name a contact', { exact: true }).click()
    await contact.fill('nobody')
    await press('Save')
    await expect(page.getByText('Enter an e-mail address.')).toBeVisible()
    await contact.fill('ops@example.com')
    await press('Save')
    await expect(page.getByText('Saved as revision 2.')).toBeVisible()
  })

  await test.step('an old platform stands in the way', async () => {
    await press('Platform 9.0…')
    await page.getByLabel('Platform version').fill('6.0')
    await press('Save')
    await expect(page.getByText('banner needs platform version 9.0 or later')).toBeVisible()
    await press('Platform 6.0…')
    await page.getByLabel('Platform version').fill('9.0')
    await press('Save')
  })

  await test.step('enable a second plugin, and run both', async () => {
    await page.getByRole('row', { name: /Title of kernel/ }).click()
    await page.getByRole('region', { name: 'Title of kernel' }).getByRole('switch', { name: 'Enabled' }).click()
    await expect(page.getByRole('textbox', { name: 'Text field' })).toBeVisible()
    await press('Run plugins')
    await expect(dialog.getByRole('status').last()).toHaveText('Run plugins on 2 hosts in demo-cloud (6 steps)')
    await press('Run')
    await expect(page.getByRole('heading', { name: 'Plugins on demo-cloud' })).toBeVisible()
    const [{ id: runId }] = (await call('runs.list', {})).runs
    expect(await call('runs.wait', { runId })).toMatchObject({ status: 'success' })
    expect(readFileSync(join(dataDir, 'sandbox/demo-controller/etc/motd'), 'utf8')).toMatch(
      /^Welcome aboard\nQuestions go to ops@example.com.\nThis is a controller/,
    )
  })

  await test.step("an action's dialog offers the plugins", async () => {
    const { clusterId } = parts.find(({ launch }) => launch.kind === 'action')!
    const { id: bundleId } = (await call('bundles.list', {})).find(({ name }) => name === 'kernel')!
    await call('plugins.enable', { clusterId, bundleId })
    await app.goTo(`/clusters/${clusterId}`)
    await press('Run action')
    await page.getByRole('menuitem', { name: /^Install/ }).click()
    await page.getByLabel('Run plugin tasks before and after: kernel').check()
    await expect(dialog).toContainText('The role controller matches no host, which leaves out 1 task.')
  })
})
