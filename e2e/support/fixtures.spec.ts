import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Bridge } from '../../shared/bridge.ts'
import { hasNamespaces } from '../lab/lab.ts'
import { expect, test } from './fixtures.ts'

test('a restarted app answers path dialogs, and its renderer errors are caught', async ({ app, folder }) => {
  const chosen = folder()
  const page = await app.restart()
  await app.answerPathDialog(chosen)
  const paths = await page.evaluate(() =>
    (window as unknown as { windlass: Bridge }).windlass.choosePaths({ title: 'Choose', choose: 'folder' }),
  )
  expect(paths).toEqual([chosen])

  await page.evaluate(() => console.error('on purpose'))
  await expect.poll(() => app.rendererErrors.delete('on purpose')).toBe(true)
})

test.describe('in a lab', () => {
  test.skip(!hasNamespaces, 'The console needs root.')
  test.use({ labOptions: { hosts: 1 } })

  test('the app and the command run as its console', async ({ app, cli, lab }) => {
    const identity = await app.electron.evaluate(() => process.getBuiltinModule('os').hostname())
    expect(identity).toBe('console')
    const bootId = join('/proc', String(app.electron.process().pid), 'root/proc/sys/kernel/random/boot_id')
    expect(readFileSync(bootId, 'utf8').trim()).toBe(lab.host('console').bootId)
    expect(await cli('api', '--list')).toMatchObject({ exitCode: 0, stderr: '' })
  })
})
