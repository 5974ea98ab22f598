import { resourcePath } from '../electron/platform/installation.ts'
import { expect, test } from './support/fixtures.ts'

test('an adopted cluster gains a file, newer defaults and an imported folder', async ({ app, page, call, folder }) => {
  const load = async (name: string) => (await call('bundles.load', { path: resourcePath('demo/tdp', name) })).id
  const [platform, site] = [await load('platform'), await load('site')]
  const { id: clusterId } = await call('tdp.create', {
    name: 'prod',
    bundleIds: [platform],
    sources: [resourcePath('demo/tdp/hosts.ini')],
    withTopologies: true,
  })
  await call('variables.save', { clusterId, file: 'api/api.yml', text: 'settings:\n  workers: 9 # mine\n' })
  const violating = { clusterId, file: 'api/api_server.yml', text: 'settings: { port: 0 }' }
  await expect(call('variables.save', violating)).rejects.toThrow('schema')
  await call('tdp.update', { clusterId, bundleIds: [platform, site] })

  await app.goTo(`/clusters/${clusterId}/status`)
  await page.getByRole('button', { name: 'Adopt as deployed' }).click()
  await page.getByRole('button', { name: 'Adopt', exact: true }).click()
  await expect(page.getByText('Up to date').first()).toBeVisible()

  await app.goTo(`/clusters/${clusterId}/variables`)
  await page.getByRole('button', { name: 'New file' }).click()
  await page.getByRole('dialog').getByRole('combobox').fill('api/api_misspelt.yml')
  await page.getByRole('button', { name: 'Open in the editor' }).click()
  await expect(page.getByRole('region', { name: 'api/api_misspelt.yml' })).toBeVisible()
  await page.getByRole('textbox', { name: 'Variables' }).fill('x_password: abc')
  await page.getByRole('button', { name: 'Save', exact: true }).click()
  await expect(page.getByText('No deployed service')).toBeVisible()
  await expect(page.getByRole('textbox', { name: 'Variables' })).toContainText('x_password: ••••')
  await page.getByRole('switch', { name: 'Show passwords' }).click()
  await expect(page.getByRole('textbox', { name: 'Variables' })).toContainText('x_password: abc')

  await page.getByRole('button', { name: 'Merge newer defaults' }).click()
  await page.getByRole('radio', { name: 'Take the new default: 4' }).click()
  await page.getByRole('button', { name: 'Merge', exact: true }).click()
  await expect(page.getByRole('button', { name: 'Merge newer defaults' })).toBeHidden()
  expect((await call('variables.get', { clusterId, file: 'api/api.yml' })).text).toContain('workers: 4 # mine')

  await app.answerPathDialog(`${folder()}/tdp_vars`)
  await page.getByRole('button', { name: 'Export…' }).click()
  await expect(page.getByText('Wrote 6 files')).toBeVisible()
  await app.answerPathDialog(folder({ 'queue/queue.yml': 'a: 1' }))
  await page.getByRole('button', { name: 'Import…' }).click()
  await page.getByRole('button', { name: 'Import', exact: true }).click()
  await expect(page.getByText('Imported 2 changes')).toBeVisible()
})
