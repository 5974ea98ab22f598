import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/fixtures.ts'

const definition = (title) => `- type: cluster\n  name: app\n  display_name: ${title}\n  version: 1\n`

test("a bundle author's loop: drop, read the errors, mend, reload", async ({ page, folder, cli }) => {
  const path = folder({ 'config.yaml': `${definition('First')}  colour: red\n  config: [{name: size, type: huge}]\n` })
  const verdict = await cli('bundle', 'validate', path, '--json')
  expect([verdict.exitCode, JSON.parse(verdict.stdout).errors.map(({ line }) => line)]).toEqual([1, [5, 6]])

  await expect(page.getByText('Welcome to Windlass')).toBeVisible()
  const devtools = await page.context().newCDPSession(page)
  const drag = (type) =>
    devtools.send('Input.dispatchDragEvent', {
      type,
      x: 600,
      y: 300,
      data: { items: [], files: [path], dragOperationsMask: 1 },
    })
  await drag('dragEnter')
  await expect(page.getByText('Drop to load the bundle')).toBeVisible()
  for (const type of ['dragOver', 'dragOver', 'drop']) await drag(type)
  await expect(page.getByRole('list', { name: 'Problems' }).getByRole('listitem')).toContainText([
    'config.yaml:5',
    'config.yaml:6',
  ])

  writeFileSync(join(path, 'config.yaml'), definition('First'))
  await page.getByRole('button', { name: 'Try again' }).click()
  await expect(page.getByRole('complementary', { name: 'First' })).toBeVisible()
  writeFileSync(join(path, 'config.yaml'), definition('Second'))
  await page.getByRole('button', { name: 'Reload from folder' }).click()
  await expect(page.getByRole('complementary', { name: 'Second' })).toBeVisible()
})
