import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { accessibilityFindings } from './support/accessibility.ts'
import { expect, test } from './support/fixtures.ts'

const local = (task: string) => `- { hosts: localhost, connection: local, gather_facts: false, tasks: [${task}] }`
const definition = `
- type: cluster
  name: shop
  version: 1
  actions:
    deploy:
      display_name: Deploy
      type: task
      states: { available: any }
      scripts:
        - { name: Wait, script: wait.yaml, script_type: ansible }
        - { name: Nobody, script: nobody.yaml, script_type: ansible }
        - { name: Break, script: break.yaml, script_type: ansible }
        - { name: Never, script: break.yaml, script_type: ansible }
`

test('the run page follows a run to its failure, and no box moves', async ({ page, call, folder }) => {
  const gate = join(folder(), 'gate')
  const path = folder({
    'config.yaml': definition,
    'wait.yaml': local(`{ name: Hold at the gate, wait_for: { path: "${gate}" } }`),
    'nobody.yaml': '- { hosts: nobody, tasks: [] }',
    'break.yaml': local('{ name: Give up, fail: { msg: "The <b>disk</b> is full" } }'),
  })
  const bundle = await call('bundles.load', { path })
  const cluster = await call('clusters.create', { name: 'prod', bundleId: bundle.id })
  await call('runs.launch', { request: { kind: 'action', objectId: cluster.id, action: 'deploy' } })

  await page.getByRole('grid', { name: 'Recent runs' }).press('Enter')
  const dock = page.getByRole('region', { name: 'Step', exact: true })
  const places = () =>
    page.locator('.react-flow__node').evaluateAll((nodes) => nodes.map((node) => node.style.transform))
  await expect(page.getByRole('button', { name: 'Wait Running' })).toBeVisible()
  await expect(dock).toContainText('Hold at the gate')
  const before = await places()

  await page.getByRole('button', { name: 'Cancel run' }).click()
  await expect(page.getByRole('button', { name: 'Keep running' })).toBeFocused()
  await page.keyboard.press('Enter')

  writeFileSync(gate, '')
  await expect(page.getByRole('status', { name: 'Run status' })).toHaveText('Failed')
  await expect(page.getByRole('region', { name: 'Outcome' })).toContainText(
    /The <b>disk<\/b> is full.*No hosts matched in Nobody/,
  )
  await expect(dock).toContainText('Give up')
  expect(await places()).toEqual(before)
  expect(await accessibilityFindings(page)).toEqual([])

  await page.getByRole('button', { name: 'Wait Succeeded' }).click()
  await expect(dock).toContainText('Hold at the gate')

  await page.getByText('Timeline', { exact: true }).click()
  await page.getByLabel('Find a step or host').fill('nob')
  await expect(page.getByRole('grid', { name: 'Steps' }).getByRole('row')).toHaveCount(2)
  await page.keyboard.press('Enter')
  await expect(dock.getByRole('heading')).toHaveText('Nobody')

  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Runs' }).click()
  await expect(page.getByRole('row', { name: /Deploy.*Failed.*prod/ })).toBeVisible()
  expect(await accessibilityFindings(page)).toEqual([])
  await page.keyboard.press('/')
  await page.keyboard.type('restart')
  await expect(page.getByText('No run matches')).toBeVisible()
})
