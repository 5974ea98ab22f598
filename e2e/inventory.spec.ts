import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { encryptVault } from '../electron/formats/vault.ts'
import { expect, test } from './support/fixtures.ts'

const HOSTS = '[web]\nweb[1:3]\n[db]\ndb_1 ansible_password=hunter22\n[prod:children]\nweb\ndb\n[web:vars]\nport=80\n'

test('an inventory is imported, explained, edited, imported again and exported', async ({ app, page, folder, cli }) => {
  const source = folder({
    hosts: HOSTS,
    'group_vars/web.yml': 'port: 8080\nadmin_password: s3cret-word\n',
    'group_vars/all/vault.yml': encryptVault('licence: ABC-123\n', 'open sesame', 'prod'),
  })
  const dialog = page.getByRole('dialog')
  const press = (name: string) => dialog.getByRole('button', { name, exact: true }).click()

  await app.goTo('/clusters')
  await page.getByRole('button', { name: 'Import an inventory' }).click()
  await dialog.getByLabel('Cluster name').fill('site')
  await app.answerPathDialog(source)
  await press('Add a folder…')
  await press('Preview')
  await expect(dialog.getByRole('alert')).toContainText('The file is encrypted')
  await dialog.getByLabel('Vault password (prod)').fill('open sesame')
  await press('Preview')
  await expect(dialog.getByRole('status')).toContainText('4 hosts and 3 groups')
  await press('Import')

  await page.getByRole('grid', { name: 'Groups' }).getByText('web', { exact: true }).click()
  await page.getByText('web2', { exact: true }).click()
  const variables = page.getByRole('list', { name: 'Effective variables' })
  await expect(variables).toContainText('portfrom group_vars/web.yml8080overrides group web: 80')
  await expect(variables).not.toContainText(/s3cret|ABC-123/)

  await page.getByRole('button', { name: 'Edit group variables' }).click()
  await expect(dialog).toContainText('Jinja templates')
  await dialog.getByLabel('Set in').selectOption('group_vars/web.yml')
  await dialog.getByRole('textbox', { name: 'Variables' }).fill('port: 9090\nadmin_password: <hidden 1>')
  await press('Save')
  await expect(variables).toContainText('9090')

  await page.getByRole('button', { name: 'Edit members' }).click()
  await dialog.getByRole('combobox', { name: 'Hosts' }).fill('db')
  await page.getByRole('option', { name: 'db_1' }).click()
  await press('Save')
  await expect(page.getByRole('grid', { name: 'Hosts' })).toContainText('db_1')

  await page.getByRole('button', { name: 'Vault passwords' }).click()
  await expect(dialog).toContainText('asked at launch')
  await dialog.getByLabel('Password', { exact: true }).fill('open sesame')
  await press('Save')

  const exported = folder()
  await page.getByRole('button', { name: 'Export' }).click()
  await dialog.getByLabel('New or empty folder').fill(exported)
  await press('Export')
  await expect(dialog).toBeHidden()
  expect(readFileSync(join(exported, 'group_vars/web.yml'), 'utf8')).toBe('port: 9090\nadmin_password: s3cret-word\n')

  writeFileSync(join(source, 'hosts'), HOSTS.replace('[1:3]', '[2:4]'))
  expect((await cli('inventory', 'import', 'site', '--preview')).stdout).toMatch(/removed +host +web1/)
  await page.getByRole('button', { name: 'Import an inventory' }).click()
  await press('Preview')
  await expect(dialog).toContainText('variables changed: port (group_vars/web.yml)')
  await press('Import')
  await expect(page.getByRole('grid', { name: 'Hosts' })).toContainText('web4')
  expect((await cli('inventory', 'show', 'site', '--pattern', 'prod:!web')).stdout).toMatch(/^HOST +GROUPS\ndb_1 +db$/)
})
