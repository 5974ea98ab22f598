import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/fixtures.ts'

test('the first screen runs the demo', async ({ page, dataDir }) => {
  await page.getByRole('button', { name: 'Run the demo' }).click()
  await expect(page.getByRole('status', { name: 'Run status' })).toHaveText(/Succe/, { timeout: 90_000 })
  expect(readFileSync(join(dataDir, 'sandbox/demo-web2/shop/index.html'), 'utf8')).toContain('The Chandlery')
})

test('the command line runs the whole demo and prints one JSON document', async ({ cli }) => {
  test.slow()
  const { stdout, exitCode } = await cli('demo', '--headless', '--json')
  expect([JSON.parse(stdout).status, exitCode]).toEqual(['success', 0])
})
