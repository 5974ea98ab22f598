import { rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { hasNamespaces, labPassword, labUsers } from './lab/lab.ts'
import { expect, test } from './support/fixtures.ts'

test('Settings names the Ansible in use, and refuses a program that is not one', async ({ app, page, folder }) => {
  await page.getByRole('link', { name: 'Settings' }).click()
  await expect(page.getByRole('radio', { name: 'The first one found' })).toBeChecked()
  await expect(page.getByRole('radio', { name: /^ansible-core 2\./ }).first()).toBeVisible({ timeout: 60_000 })
  await app.answerPathDialog(folder())
  await page.getByRole('button', { name: 'Choose another…' }).click()
  await expect(page.getByRole('alert')).toContainText('There is no program at this path.')
})

test('a missing Ansible is pointed out, with how to get it', async ({ page, call, folder }) => {
  const ansible = join(folder(), 'ansible-playbook')
  symlinkSync((await call('settings.get', {})).ansible!, ansible)
  await call('settings.change', { ansible })
  rmSync(ansible)
  await call('settings.searchAgain', {})
  await page.getByRole('link', { name: 'Ansible is missing' }).click()
  await expect(page.getByRole('note')).toContainText('pipx install ansible-core')
  await page.getByRole('radio', { name: 'The first one found' }).click()
  await expect(page.getByRole('link', { name: 'Ansible is missing' })).toBeHidden()
})

test.describe('in a lab', () => {
  test.skip(!hasNamespaces, 'Passwords need root.')
  test.use({ labOptions: { hosts: 2 } })

  test('an operator sets a password, tests it, and trusts a changed key', async ({ app, page, call, cli, lab }) => {
    await call('hosts.add', { text: 'h1 h2' })
    const [h1] = await call('hosts.list', {})
    await app.goTo(`/objects/${h1!.id}`)
    await page.getByRole('button', { name: 'Edit connection' }).click()
    const dialog = page.getByRole('dialog')
    await dialog.getByLabel('Address').fill('-oops')
    await dialog.getByLabel('User', { exact: true }).fill(labUsers.sudoWithPassword)
    await dialog.getByLabel('Password', { exact: true }).fill(labPassword)
    await dialog.getByRole('button', { name: 'Save' }).click()
    await expect(dialog).toContainText('Must be a host name or an IP address')
    await dialog.getByLabel('Address').clear()
    await dialog.getByRole('button', { name: 'Save' }).click()
    await expect(page.getByRole('region', { name: 'Connection' })).toContainText('Stored')

    const tested = await cli('connection', 'test', 'h1', 'h2')
    expect(tested.exitCode).toBe(1)
    expect(tested.stdout).toMatch(
      /^h1: Logged in and ran Python\.\n {2}Host key: SHA256:.*\nh2: The host did not accept/,
    )

    await lab.host('h1').changeHostKey()
    await page.getByRole('button', { name: 'Test connection' }).click()
    await expect(dialog).toContainText('offered a different key', { timeout: 60_000 })
    await dialog.getByRole('button', { name: 'Trust this key…' }).click()
    await page.getByRole('button', { name: 'Trust the key' }).click()
    await expect(page.getByText('Logged in and ran Python.')).toBeVisible({ timeout: 60_000 })
    await page.getByRole('button', { name: 'Close', exact: true }).last().click()
    await app.goTo('/hosts')
    await page.getByRole('checkbox').first().check()
    await page.getByRole('button', { name: 'With selected' }).click()
    await page.getByRole('menuitem', { name: 'Test connection…' }).click()
    await expect(page.getByText('1 of 2 hosts connected')).toBeVisible({ timeout: 60_000 })
  })
})
