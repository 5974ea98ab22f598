import { expect, test } from 'vitest'
import { readYaml } from '../../formats/yaml/read.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { readRenderedConfig, readRenderedScripts } from './rendered.ts'
import { problemsOf } from './testing/reading.ts'

const template = { engine: 'jinja2', path: 'templates/steps.j2' } as const

function scripts(text: string) {
  return readRenderedScripts(readYaml(text).value, {
    root: scratchFolder(),
    template,
    owner: { type: 'service', contractVersion: '1.0' },
    action: { allowToTerminate: true, mappingRules: [] },
  })
}

test("rendered scripts resolve paths from the template's folder and may apply changes without hc_acl", () => {
  expect(
    scripts(`
- {name: install, script: ./install.yaml, script_type: ansible}
- {name: map, script: hc_apply, script_type: internal}`),
  ).toMatchObject([{ script: 'templates/install.yaml', allowToTerminate: true }, { script: 'hc_apply' }])
})

test('empty or misshapen output is refused, naming the template and the entry', () => {
  expect(problemsOf(() => scripts(''))).toEqual(['templates/steps.j2: There are no scripts. List at least one.'])
  expect(problemsOf(() => scripts('- {name: a, scirpt: a.yaml, script_type: ansible}'))).toEqual([
    'templates/steps.j2: [a].scirpt: The key "scirpt" is not allowed here. Did you mean "script"?',
  ])
})

test('a rendered form reads its files and has its defaults checked', () => {
  const root = scratchFolder({ 'templates/motd': 'hello' })
  const config = (text: string) => readRenderedConfig(readYaml(text).value, { root, template })
  expect(config('[{name: motd, type: file, default: ./motd}, {name: note, type: string, default: ""}]')).toMatchObject([
    { default: 'hello' },
    { default: '', required: true },
  ])
  expect(config('')).toEqual([])
  expect(problemsOf(() => config('[{name: size, type: integer, max: 3, default: 4}]'))).toEqual([
    expect.stringContaining('at most 3'),
  ])
})
