import { cpSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { toResult } from '../../../shared/problem.ts'
import { barrierTo } from '../../../shared/restrictions.ts'
import { corpusRoot, hasCorpus, scratchFolder } from '../../platform/testing/files.ts'
import { readBundle } from '../read.ts'
import { checkPlugin } from './builder/build.ts'
import { parseCondition } from './grammar/conditions.ts'
import { readPlugin } from './read-plugin.ts'
import { task } from './testing/plugin-files.ts'
import { pluginFolder } from './testing/plugins.ts'

async function problemsOf(files, metadata = {}) {
  const result = await toResult(() => checkPlugin(pluginFolder(files, metadata)))
  return result.ok ? [] : result.error.problems
}

const tasks = (...lines) => ({ 'tasks.yaml': lines.join('') })
const first = { package_version: '1.0.0' }
const third = { package_version: '3.0.0', fuel_version: ['7.0'] }
const release = { os: 'ubuntu', version: '2014.2-6.1', mode: ['ha'], repository_path: 'packages' }

test.each([
  ['a reboot in 1.0.0', tasks(task('reboot', {})), first, ['[0].type']],
  ['Fuel 6.0 in 2.0.0', tasks(task('reboot', {})), { fuel_version: ['6.0', '6.1'] }, ['fuel_version[0]']],
  ['a stage number in 1.0.0', tasks(task('shell', { cmd: 'x' }, { stage: 'post_deployment/1' })), first, ['[0].stage']],
  ['Fuel 9.0 in 1.0.0', {}, { ...first, fuel_version: ['9.0'] }, []],
  ['Fuel 10.0', {}, { fuel_version: ['10.0'] }, []],
  ['no Fuel version', {}, { fuel_version: [] }, []],
  ['a version of one part', {}, { fuel_version: ['7'] }, ['fuel_version[0]']],
  ['an unquoted version', {}, { fuel_version: [6.1] }, ['fuel_version[0]']],
  ['package version 2.0', {}, { package_version: '2.0' }, ['package_version']],
  ['a reboot without timeout', tasks(task('reboot', {}, { parameters: {} })), {}, ['[0].parameters']],
  ['a reboot with no time', tasks(task('reboot', { timeout: 0 })), {}, ['[0].parameters.timeout']],
  ['a reboot of the master', tasks(task('reboot', {}, { role: 'master' })), {}, ['[0].role']],
  ['several reboots', tasks(task('reboot', {}), task('reboot', {}, { stage: 'post_deployment/-.5' })), {}, []],
  ['a role outside a list', tasks(task('reboot', {}, { role: 'controller' })), {}, ['[0].role']],
  ['an empty tasks.yaml', tasks(), {}, [undefined]],
  ['no command in 3.0.0', { ...tasks(task('shell', {})), 'deployment_tasks.yaml': '[]' }, third, ['[0].parameters']],
  [
    'a path that leaves',
    {},
    { releases: [{ ...release, deployment_scripts_path: '../x' }] },
    ['releases[0].deployment_scripts_path'],
  ],
])('%s', async (_, files, metadata, fields) => {
  expect((await problemsOf(files, metadata)).map(({ field }) => field)).toEqual(fields)
})

test('every error of every file is listed with its line', async () => {
  const problems = await problemsOf(
    {
      'tasks.yaml': task('shell', {}) + task('reboot', {}) + task('rebot', {}),
      'environment_config.yaml': 'attributes:\n  port:\n    {type: text, label: Port, weight: 1,\n     value: 80}',
      'node_roles.yaml': '# Roles\ndb: {name: Database}',
    },
    { ...third, name: 'Not valid' },
  )
  expect(problems.map(({ file, line }) => `${file}:${line}`)).toEqual([
    'deployment_tasks.yaml:undefined',
    'environment_config.yaml:4',
    'metadata.yaml:1',
    'node_roles.yaml:2',
    'tasks.yaml:1',
    'tasks.yaml:3',
  ])
  expect(problems.at(-1)?.remedy).toBe('Did you mean "reboot"?')
})

test.each(['\n', '\r\n'])('a bare star is accepted with a warning, and left alone in a script', (ending) => {
  const text = `\uFEFF- role: *
  stage: pre_deployment
  type: shell
  fail_if_error: no
  parameters:
    timeout: 5
    cmd: |
      echo role: *
- role: * # all
  stage: post_deployment
  type: reboot
  parameters: {timeout: 5}
`
  const { plugin, warnings } = readPlugin(pluginFolder(tasks(text.replaceAll('\n', ending))), 'refuse')
  expect(plugin.tasks).toMatchObject([{ roles: '*', cmd: 'echo role: *\n', failOnError: false }, { roles: '*' }])
  expect(warnings.map(({ line }) => line)).toEqual([1, 9])
})

test('a missing folder fails the check, and only warns a load', async () => {
  const folder = pluginFolder()
  rmSync(join(folder, 'packages'), { recursive: true })
  expect(() => checkPlugin(folder)).toThrow('Validation failed')
  expect((await readBundle(folder)).warnings).toMatchObject([{ field: 'releases[0].repository_path' }])
})

test.each([
  ["settings:p.mode.value == 'a' and not (settings:p.on.value)", true],
  ["settings:p.mode.value != 'a' or settings:p.on.value == true and true", false],
  ["cluster:net_provider != 'neutron'", false],
  ["not (cluster:net_provider == 'neutron')", false],
  ["cluster:net_provider != 'neutron' or settings:p.on.value == false", true],
])('the condition %s', (text, holds) => {
  const restrictions = [{ condition: parseCondition(text, 'p'), action: 'hide', message: '' }]
  const values = new Map(Object.entries({ mode: 'a', on: false }))
  expect(barrierTo({ restrictions }, values) !== undefined).toBe(holds)
})

describe.skipIf(!hasCorpus)('the corpus', () => {
  test('all nine plugins validate, and every condition and pattern is read', async () => {
    const names = readdirSync(join(corpusRoot, 'fuel')).filter((name) => name !== 'README.md')
    expect(names).toHaveLength(9)
    for (const name of names) {
      const copy = scratchFolder()
      cpSync(join(corpusRoot, 'fuel', name), copy, { recursive: true })
      const { kind, definition } = await readBundle(copy)
      expect(kind).toBe('fuel')
      for (const { scriptsPath, repositoryPath } of definition.releases)
        for (const path of [scriptsPath, repositoryPath]) mkdirSync(join(copy, path), { recursive: true })
      expect(checkPlugin(copy).warnings.filter(({ file }) => file !== 'deployment_tasks.yaml')).toEqual([])
    }
  })
})
