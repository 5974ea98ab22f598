import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/fixtures.ts'

test('the demo shop is upgraded, fails half-way, reverts, and is then upgraded cleanly', async ({
  app,
  page,
  call,
  cli,
  dataDir,
}) => {
  test.slow()
  const button = (name) => page.getByRole('button', { name, exact: true })
  const ends = (status) =>
    expect(page.getByRole('status', { name: 'Run status' })).toHaveText(status, { timeout: 90_000 })
  const file = (name) => readFileSync(join(dataDir, 'sandbox/demo-web1/shop', name), 'utf8')

  const [{ clusterId, launch }] = (await call('demo.setUp', {})).parts
  const objectId = clusterId
  const web = (await call('services.list', { clusterId })).find(({ key }) => key === 'web')
  await call('config.set', { objectId: web.id, changes: [{ key: 'banner', value: 'Open on Sundays' }] })
  await call('config.set', { objectId, changes: [{ key: 'title', value: 'Ropes & Co' }] })
  const { runId } = await call('runs.launch', {
    request: { ...launch, form: { values: { verify: false }, active: {} } },
  })
  await app.goTo(`/runs/${runId}`)
  await ends(/Succe/)
  const everything = async () => ({
    cluster: await call('objects.get', { objectId }),
    services: await call('services.list', { clusterId }),
    mapping: await call('mapping.get', { clusterId }),
    values: await Promise.all(
      [objectId, web.id].map(async (id) => (await call('config.get', { objectId: id })).values),
    ),
    files: ['RELEASE', 'index.html'].map(file),
  })
  const before = await everything()

  await test.step('the preview names the losses, and the upgrade fails after the switch', async () => {
    await app.goTo(`/clusters/${clusterId}/upgrades`)
    await button('Preview the upgrade').click()
    await expect(page.getByRole('row', { name: /Lost.*banner.*Open on Sundays/ })).toBeVisible()
    await expect(page.getByRole('row', { name: /New default.*port.*8080.*8443/ })).toBeVisible()
    await expect(button('Next')).toBeDisabled()
    await page.getByLabel('I accept losing the 2 settings').check()
    await button('Next').click()
    await page.getByLabel('Fail half-way').check()
    await expect(button('Run')).toBeEnabled()
    await button('Run').click()
    await ends(/Fail/)
    expect(await call('objects.get', { objectId })).toMatchObject({
      state: 'upgrade_failed',
      prototype: { version: '2.0' },
    })
    expect(file('RELEASE')).toBe('2.0\n')
  })

  await test.step('the revert brings everything back', async () => {
    await app.goTo(`/clusters/${clusterId}/upgrades`)
    await expect(page.getByRole('region', { name: 'Restore point' })).toContainText('Version 1.0')
    await button('Run action').click()
    await page.getByRole('menuitem', { name: /^Revert the upgrade/ }).click()
    await button('Run').click()
    await ends(/Succe/)
    expect(await everything()).toEqual(before)
  })

  await test.step('the terminal upgrades once the losses are accepted', async () => {
    const refused = await cli('upgrade', 'run', '2.0', '-c', 'demo-shop')
    expect([refused.exitCode, refused.stderr]).toEqual([1, expect.stringContaining('banner')])
    expect((await cli('upgrade', 'run', '2.0', '-c', 'demo-shop', '--accept-losses')).exitCode).toBe(0)
    expect(await call('objects.get', { objectId })).toMatchObject({ state: 'installed', prototype: { version: '2.0' } })
    expect(file('index.html')).toMatch(/Ropes &amp; Co: Fair winds[^]*:8443/)
  })
})
