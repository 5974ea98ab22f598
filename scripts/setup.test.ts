import { symlinkSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { scratchFolder } from '../electron/platform/testing/files.ts'

const windlass = join(import.meta.dirname, 'windlass')

/** Runs a step of the set-up, as if `clone` were the project's folder. */
function step(clone: string, command: string) {
  const script = `root=$1; . "$root/scripts/lib/setup.sh"; root=$2; ${command}`
  return execa('sh', ['-c', script, 'sh', join(import.meta.dirname, '..'), clone], { stdin: 'ignore', reject: false })
}

test('the command works through a link, from another folder, with only JSON on stdout', async () => {
  const cwd = scratchFolder()
  symlinkSync(windlass, join(cwd, 'link'))
  const { stdout } = await execa('./link', ['--data-dir', 'data', 'api', '--list', '--json'], { cwd })
  expect(JSON.parse(stdout).methods).not.toHaveLength(0)
})

test.skipIf(process.platform !== 'linux')('with no command and no display it says so', async () => {
  const result = await execa(windlass, { env: { DISPLAY: '', WAYLAND_DISPLAY: '' }, reject: false })
  expect(result).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringContaining('no display') })
})

test('a build is out of date only after one of its sources changes', async () => {
  const sources = ['electron/a.ts', 'electron/a.test.ts', 'renderer/a.tsx', 'shared/a.ts', 'scripts/build.ts']
  const others = ['package.json', 'package-lock.json', 'node_modules/a', 'out/.built-node']
  const clone = scratchFolder(Object.fromEntries([...sources, ...others].map((path) => [path, ''])))
  const isBuiltAfterEditing = async (path: string) => {
    const later = new Date(Date.now() + 60_000)
    utimesSync(join(clone, path), later, later)
    return (await step(clone, 'is_built node')).exitCode === 0
  }
  expect(await isBuiltAfterEditing('renderer/a.tsx')).toBe(true)
  expect(await isBuiltAfterEditing('electron/a.test.ts')).toBe(true)
  expect(await isBuiltAfterEditing('shared/a.ts')).toBe(false)
})
