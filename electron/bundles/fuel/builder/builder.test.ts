import { execa } from 'execa'
import { createHash } from 'node:crypto'
import { appendFileSync, chmodSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { packageVersion } from '../../../../shared/plugins.ts'
import { packageRoot } from '../../../platform/installation.ts'
import { scratchFolder } from '../../../platform/testing/files.ts'
import { stageBundle } from '../../read.ts'
import { task } from '../testing/plugin-files.ts'
import { pluginFolder } from '../testing/plugins.ts'
import { buildPlugin, checkPlugin } from './build.ts'
import { createPlugin } from './create.ts'

const load = (path) => stageBundle({ path, into: join(scratchFolder(), 'copy') })

function windlass(args, env = {}) {
  return execa(process.execPath, [join(packageRoot, 'electron/cli/main.ts'), 'plugin', ...args], { env, reject: false })
}

test.each(packageVersion.options)('a new %s plugin validates, builds and loads again', async (format) => {
  const folder = join(scratchFolder(), 'my plugins', 'kernel')
  createPlugin(folder, format)
  expect(checkPlugin(folder)).toEqual({ name: 'kernel', version: '1.0.0', packageVersion: format, warnings: [] })
  const { file } = await buildPlugin(folder)
  expect(basename(file)).toBe(format === '1.0.0' ? 'kernel-1.0.0.fp' : 'kernel-1.0-1.0.0-1.noarch.rpm')

  const { root, ...loaded } = await load(file)
  expect(loaded).toMatchObject({ kind: 'fuel', name: 'kernel', warnings: [], definition: { packageVersion: format } })
  expect(basename(root)).toBe(format === '1.0.0' ? 'kernel-1.0.0' : 'kernel-1.0')
  expect(statSync(join(root, 'deployment_scripts/deploy.sh')).mode & 0o100).toBeTruthy()
  expect(readdirSync(root).filter((name) => name.startsWith('.'))).toEqual([])
  const hash = createHash('sha1')
    .update(readFileSync(join(root, 'tasks.yaml')))
    .digest('hex')
  expect(readFileSync(join(root, 'checksums.sha1'), 'utf8')).toContain(`\n${hash} tasks.yaml\n`)
})

test('a plugin with several reboots builds, and its new package replaces the old', async () => {
  const folder = pluginFolder(
    { 'tasks.yaml': task('reboot', {}) + task('reboot', {}), 'sample-0.9-0.9.0-1.noarch.rpm': '' },
    { title: '100% %(echo macro)', description: '%files\n%{nil}' },
  )
  const { file } = await buildPlugin(folder)
  expect(readdirSync(folder).filter((name) => name.endsWith('.rpm'))).toEqual([basename(file)])
  expect((await load(file)).definition.tasks).toMatchObject([{ type: 'reboot' }, { type: 'reboot' }])
  const query = [`--dbpath=${scratchFolder()}`, '-qp', '--queryformat=%{SUMMARY}', file]
  expect((await execa('rpm', query)).stdout).toBe('100% %(echo macro)')
})

test('only a build runs the hook, and a failed build keeps the last package', async () => {
  const folder = pluginFolder({ pre_build_hook: '#!/bin/sh\ntouch ran\n' }, { package_version: '1.0.0' })
  chmodSync(join(folder, 'pre_build_hook'), 0o755)
  checkPlugin(folder)
  expect(existsSync(join(folder, 'ran'))).toBe(false)
  const { file } = await buildPlugin(folder)
  expect(existsSync(join(folder, 'ran'))).toBe(true)
  appendFileSync(join(folder, 'pre_build_hook'), 'echo no network; exit 3\n')
  await expect(buildPlugin(folder)).rejects.toMatchObject({ problems: [{ message: 'no network' }] })
  expect(existsSync(file)).toBe(true)
})

test('a bad name and a folder that exists are refused', () => {
  expect(() => createPlugin(join(scratchFolder(), 'My Plugin'), '2.0.0')).toThrow('not a valid plugin name')
  expect(() => createPlugin(join(scratchFolder({ 'kernel/a': '' }), 'kernel'), '2.0.0')).toThrow('exists already')
})

test('the command takes verbs and the options of fpb, and tells failure from misuse', async () => {
  const folder = join(scratchFolder(), 'kernel')
  const created = await windlass(['--create', folder, '--package-version', '1.0.0'])
  expect(created).toMatchObject({ exitCode: 0, stdout: 'Plugin is created' })
  appendFileSync(join(folder, 'tasks.yaml'), task('reboot', {}))
  const [invalid, misused, twice, noTool] = await Promise.all([
    windlass(['check', folder, '--json']),
    windlass(['check', folder, '--package-version', '2.0.0']),
    windlass(['--check', folder, '--build', folder]),
    windlass(['--build', pluginFolder()], { PATH: scratchFolder() }),
  ])
  expect([invalid, misused, twice, noTool].map(({ exitCode }) => exitCode)).toEqual([1, 2, 2, 1])
  expect(invalid.stderr).toMatch(/^Validation failed.\n {2}tasks.yaml:15: /)
  expect(JSON.parse(invalid.stdout)).toMatchObject({ valid: false, errors: [{ file: 'tasks.yaml', line: 15 }] })
  expect(noTool.stderr).toContain('rpmbuild cannot be started')
}, 60_000)
