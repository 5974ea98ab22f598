import { expect, test } from './support/fixtures.ts'

test('adding an operator turns the login on, for the window and the command line', async ({ app, page, cli }) => {
  const button = (name) => page.getByRole('button', { name, exact: true })
  const field = (name) => page.getByLabel(name, { exact: true })
  await app.goTo('/settings')
  await button('Add an operator').click()
  await field('Name').fill('boss')
  await field('Password').fill('a long password')
  await field('Repeat it').fill('a long password')
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click()

  await expect(page.getByRole('heading', { name: 'Log in to Windlass' })).toBeVisible()
  expect(await cli('cluster', 'list')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('WINDLASS_TOKEN') })
  await field('Name').fill('boss')
  await field('Password').fill('a long password')
  await button('Log in').click()
  await expect(page.getByText('Logged in as boss')).toBeVisible()
  await page.getByRole('link', { name: 'Audit list' }).click()
  await expect(page.getByRole('row', { name: /operators\.add.*name boss/ })).toBeVisible()
})
