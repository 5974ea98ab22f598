import { accessibilityFindings } from './support/accessibility.ts'
import { expect, test } from './support/fixtures.ts'
import { connectLabHosts } from './support/hosts.ts'

test.use({ labOptions: { hosts: 2 } })

const BUNDLE = {
  'config.yaml': `
- type: cluster
  name: shop
  version: 1
  config: [{ name: owner, type: string, required: true }]
- type: service
  name: web
  version: 1
- type: service
  name: cache
  version: 1
  actions:
    restart: { display_name: Restart, type: job, script_type: python, script: restart.py, states: { available: any } }
`,
  'restart.py': 'print("restarted")',
}

test('Home, ad-hoc commands, facts and the palette', async ({ app, page, call, cli, lab, folder }) => {
  const bundle = await call('bundles.load', { path: folder(BUNDLE) })
  const { id: clusterId } = await call('clusters.create', { name: 'prod', bundleId: bundle.id })
  await call('services.add', { clusterId, names: ['cache'] })
  await call('hosts.add', { clusterId, text: 'h1 h2' })
  await connectLabHosts(call, lab)
  await lab.host('h2').powerOff()
  const dialog = page.getByRole('dialog')
  const attention = page.getByRole('region', { name: 'Needs attention' })
  const runStatus = page.getByRole('status', { name: 'Run status' })

  async function ask(text: string) {
    await page.keyboard.press('ControlOrMeta+K')
    await page.getByLabel('Search or run').fill(text)
    await page.keyboard.press('Enter')
  }

  await test.step('a command runs on the selected hosts, and shows the output of each', async () => {
    await app.goTo('/hosts')
    await page.getByRole('checkbox').first().check()
    await page.getByRole('button', { name: 'Run a command' }).click()
    await dialog.getByLabel('Command').fill(`echo '{{ 6 * 7 }}' "$(id -un)"`)
    await dialog.getByRole('button', { name: 'Run', exact: true }).click()
    await expect(runStatus).toHaveText('Failed', { timeout: 40_000 })
    const outputs = page.getByRole('list', { name: 'Output by host' }).getByRole('listitem')
    await expect(outputs).toContainText([/h2.*Unreachable/, `{{ 6 * 7 }} ${lab.host('h1').user}`])
  })

  await test.step('Home lists what needs attention, and each item leads to its remedy', async () => {
    await ask('home')
    await expect(attention).toContainText('1 failed run · 1 unreachable host · 1 issue')
    expect(await accessibilityFindings(page)).toEqual([])
    expect((await cli('attention')).stdout).toMatch(/Failed runs \(1\)[^]*h2 +prod[^]*Issues \(1\)/)
    await attention.getByRole('link', { name: /^Issue/ }).click()
    await expect(page).toHaveURL(/configuration$/)
    await call('config.save', { objectId: clusterId, basedOn: 1, values: { values: { owner: 'sales' }, active: {} } })
  })

  await test.step('facts are gathered from the palette, without the environment', async () => {
    await lab.host('h2').powerOn()
    await ask('h2')
    await page.getByRole('link', { name: 'Facts' }).click()
    await ask('gather')
    await dialog.getByRole('button', { name: 'Run', exact: true }).click()
    await expect(runStatus).toHaveText('Succeeded', { timeout: 40_000 })
    await page.goBack()
    await expect(page.getByRole('row', { name: /^kernel/ })).toBeVisible()
    const { facts } = JSON.parse((await cli('host', 'facts', 'h2', '--json')).stdout)
    expect([facts.system, facts.env, facts.cmdline]).toEqual(['Linux', undefined, undefined])
    await page.getByRole('link', { name: 'History' }).click()
    await expect(page.getByRole('row')).toContainText(['Run', /Gather facts.*OK/, /echo.*Unreachable/])
  })

  await test.step('a run that has been made good leaves Home', async () => {
    const again = await cli('host', 'run', '--cluster', 'prod', '--command', `echo '{{ 6 * 7 }}' "$(id -un)"`)
    expect(again).toMatchObject({ exitCode: 0, stderr: expect.stringContaining(`{{ 6 * 7 }} ${lab.host('h1').user}`) })
    await app.goTo('/')
    await expect(attention).toContainText('Nothing needs attention')
  })

  await test.step("the palette opens the launch dialog of a named object's action", async () => {
    await page.getByRole('button', { name: 'Search' }).click()
    await expect(page.getByRole('option', { name: /^prod/ })).toBeVisible()
    expect(await accessibilityFindings(page)).toEqual([])
    await page.keyboard.press('Escape')
    await ask('restart cache')
    await expect(dialog.getByRole('heading', { name: 'Restart' })).toBeVisible()
  })
})
