import { expect, test } from './support/fixtures.ts'

const BUNDLE = {
  'config.yaml': `
- type: cluster
  name: shop
  version: 1
  config:
    - {name: debug, display_name: Debug, type: boolean, default: false}
    - {name: port, display_name: Port, type: integer, default: 80, min: 1, max: 9000, description: Where it listens.}
    - {name: ratio, display_name: Ratio, type: float, default: 0.5}
    - {name: owner, display_name: Owner, type: string, default: ops}
    - {name: motd, display_name: Greeting, type: text, default: "Hello\\nall"}
    - {name: password, display_name: Password, type: password, default: first-secret}
    - {name: notes, display_name: Notes, type: secrettext, required: false}
    - {name: key, display_name: Key, type: secretfile, required: false}
    - {name: zones, display_name: Zones, type: list, default: [north]}
    - {name: zone, display_name: Home zone, type: variant, required: false, source: {type: config, name: zones}}
    - {name: labels, display_name: Labels, type: map, required: false}
    - {name: tokens, display_name: Tokens, type: secretmap, required: false}
    - {name: extra, display_name: Extra, type: json, required: false}
    - {name: users, display_name: Users, type: structure, yspec: users.yaml, required: false}
    - {name: level, display_name: Level, type: option, option: {Low: 1, High: 9}, default: 1}
    - {name: tls, display_name: TLS, type: group, activatable: true, subs: [{name: cert, display_name: Certificate, type: file}]}
    - name: store
      display_name: Storage
      type: selection_group
      default: disk
      subs:
        - {name: disk, display_name: Disk, type: group, subs: [{name: path, type: string, default: /srv}]}
        - {name: s3, display_name: S3, type: group, subs: [{name: bucket, display_name: Bucket, type: string}]}
    - {name: tuning, display_name: Tuning, type: integer, default: 1, ui_options: {advanced: true}}
    - {name: inner, display_name: Inner, type: integer, default: 1, ui_options: {invisible: true}}
`,
  'users.yaml': `
root: {match: list, item: user}
user: {match: dict, items: {name: text, uid: int}, required_items: [name]}
text: {match: string}
int: {match: int}
`,
}

async function openConfig({ app, call, folder }, files) {
  const bundle = await call('bundles.load', { path: folder(files) })
  const { id } = await call('clusters.create', { name: 'shop', bundleId: bundle.id })
  await app.goTo(`/clusters/${id}/configuration`)
  return id
}

test('an operator edits every type, saves, compares and restores', async ({ app, page, call, cli, folder }) => {
  const objectId = await openConfig({ app, call, folder }, BUNDLE)
  const input = (name) => page.getByLabel(name, { exact: true }).and(page.locator('input, textarea, .cm-content'))
  const press = (name) => page.getByRole('button', { name, exact: true }).click()
  const row = (path) => page.locator(`[data-path="${path}"]`)
  async function choose(name, option) {
    await input(name).click()
    await page.getByRole('option', { name: option }).click()
  }

  await input('Debug').check()
  await input('Port').fill('9001')
  await input('Ratio').fill('2.0')
  await input('Owner').fill('{{ not a template }}')
  await input('Greeting').fill('Hello\neveryone')
  await input('Password').fill('second-secret')
  await input('Notes').fill('third-secret')
  await input('Key').fill('fourth-secret')
  await press('Add to Zones')
  await page.keyboard.type('south')
  await choose('Home zone', 'south')
  for (const name of ['Labels', 'Tokens']) {
    await press(`Add to ${name}`)
    await input(`Key of ${name} 1`).fill('a')
    await input(`Value of ${name} 1`).fill(name === 'Tokens' ? 'fifth-secret' : 'b')
  }
  await input('Extra').fill('{"a": [1')
  await press('Add to Users')
  await input('name of Users 1').fill('deploy')
  await input('uid of Users 1').fill('1001')
  await choose('Level', 'High')
  await input('TLS').check()
  await row('tls/cert')
    .locator('input[type=file]')
    .setInputFiles(`${folder({ 'a.pem': 'PEM é\r\n' })}/a.pem`)
  await choose('Storage', 'S3')
  await expect(row('tuning')).toBeHidden()
  await page.getByLabel('Show advanced').check()
  await input('Tuning').fill('2')
  await press('Reset to the default: Tuning')
  await expect(row('inner')).toBeHidden()

  await press('Save')
  await expect(row('port').getByRole('alert')).toHaveText('The value must be at most 9000.')
  await expect(row('extra').getByRole('alert')).toContainText('not valid JSON')
  await expect(row('store/s3/bucket').getByRole('alert')).toHaveText('A value is required.')
  await input('Port').fill('8443')
  await input('Extra').fill('{"a": [1.0]}')
  await input('Bucket').fill('backups')

  await page.getByRole('link', { name: 'Hosts' }).first().click()
  await press('Keep editing')
  await input('Message').fill('Go live')
  await press('Save')
  await expect(page.getByText('Saved as revision 2.')).toBeVisible()
  const saved = await call('config.get', { objectId })
  expect(saved.values).toEqual({
    active: { tls: true },
    values: {
      debug: true,
      port: 8443,
      ratio: { __float: '2.0' },
      owner: '{{ not a template }}',
      motd: 'Hello\neveryone',
      password: { __secret: 'stored' },
      notes: { __secret: 'stored' },
      key: { __secret: 'stored' },
      zones: ['north', 'south'],
      zone: 'south',
      labels: { a: 'b' },
      tokens: { a: { __secret: 'stored', key: 'a' } },
      extra: { a: [{ __float: '1.0' }] },
      users: [{ name: 'deploy', uid: 1001 }],
      level: 9,
      tls: { cert: 'PEM é\r\n' },
      store: { s3: { bucket: 'backups' } },
      tuning: 1,
      inner: 1,
    },
  })

  await input('Owner').fill('platform')
  expect((await cli('config', 'set', '-c', 'shop', 'port=81', 'zones=["south"]')).stdout).toBe('Saved as revision 3.')
  await press('Keep my edits on top of it')
  await press('Save')
  await expect(page.getByText('Saved as revision 4.')).toBeVisible()
  expect((await cli('config', 'show', '-c', 'shop')).stdout).toContain('port = 81\nratio = 2.0\nowner = "platform"')

  await page.getByText('History', { exact: true }).click()
  await page.getByText('Go live').click()
  await expect(row('level')).toContainText('Low → High')
  await expect(row('password')).toContainText('(secret) → (another secret)')
  await expect(row('motd')).toContainText('everyone')
  await choose('Compare with', 'Revision 4')
  await expect(row('port')).toContainText('8443 → 81')
  await press('Restore revision 2')
  await press('Restore')
  await expect(page.getByText('Saved as revision 5.')).toBeVisible()
  expect((await cli('config', 'diff', '-c', 'shop', '2')).stdout).toBe('Revisions 2 and 5 hold the same values.')
})

test('a form of 5,000 parameters draws only what is in view, and goes to a faulty field', async ({
  app,
  page,
  call,
  folder,
}) => {
  const lines = Array.from(
    { length: 5000 },
    (_, n) => `  - {name: p${n}, type: integer, default: ${n === 4000 ? '' : n}}`,
  )
  await openConfig(
    { app, call, folder },
    { 'config.yaml': `type: cluster\nname: big\nversion: 1\nconfig:\n${lines.join('\n')}` },
  )
  await page.getByLabel('Search parameters').fill('p4999')
  await page.getByLabel('p4999', { exact: true }).fill('1')
  await page.getByLabel('Search parameters').clear()
  await page.getByRole('button', { name: 'Save' }).click()
  await expect(page.locator('[data-path="p4000"]').getByRole('alert')).toBeInViewport()
  expect(await page.locator('[data-path]').count()).toBeLessThan(100)

  await page.getByRole('button', { name: 'Discard' }).click()
  await page.getByRole('button', { name: 'Discard changes' }).click()
  await expect(page.getByRole('form', { name: 'Unsaved changes' })).toBeHidden()
})
