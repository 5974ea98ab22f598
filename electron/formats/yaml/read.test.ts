import { join } from 'node:path'
import { expect, test } from 'vitest'
import type { Refusal } from '../../../shared/problem.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { readYaml, readYamlFile } from './read.ts'
import { writeYaml } from './write.ts'

function problemOf(read: () => unknown) {
  try {
    read()
  } catch (error) {
    return (error as Refusal).problems[0]
  }
  throw new Error('The text was accepted.')
}

test('in ADCM definitions the first repeated key and the last alias of a merge list win', () => {
  const text = `
- &a {x: a, y: a}
- &b {x: b, y: b}
- {<<: [*a, *b], y: first, y: second}
- {<<: *a, <<: *b}`
  expect((readYaml(text, { dialect: 'adcm' }).value as unknown[]).slice(2)).toEqual([
    { x: 'b', y: 'first' },
    { x: 'a', y: 'a' },
  ])
})

test("Ansible's tags survive reading and writing", () => {
  const text = "secret: !vault |\n  $ANSIBLE_VAULT;1.1;AES256\n  6162\nraw: !unsafe ['{{ x }}', 1]\n"
  const { value } = readYaml(text, { dialect: 'ansible' })
  expect(value).toEqual({
    secret: { __ansible_vault: '$ANSIBLE_VAULT;1.1;AES256\n6162\n' },
    raw: [{ __ansible_unsafe: '{{ x }}' }, 1],
  })
  expect(readYaml(writeYaml(value), { dialect: 'ansible' }).value).toEqual(value)
})

test('a path leads to its line, through aliases and merges', () => {
  const { lineOf } = readYaml(
    '# top\r\nbase: &base\r\n  port: 1\r\nlist:\r\n  - a\r\n  - <<: *base\r\n    7: [\r\n    x]\r\n',
  )
  const paths = [[], ['list', 0], ['list', 1, 'port'], ['list', 1, 7, 0], ['list', 1, 'absent']]
  expect(paths.map(lineOf)).toEqual([2, 5, 3, 8, 6])
})

test.each([
  ['a: 1\nb:\n\tc: 2', 3, /spaces/],
  ['a: 1\nrole: *', 2, /'\*'/],
  ['a: 1\nb: {{ x }}', 2, /quotes/],
  ['a: 1\nb: 2020-13-45', 2, /'2020-13-45'/],
  ['a: 1\nb: !unsafe x', 2, /Remove the tag/],
  ['a: 1\n---\nb: 2', 3, /---/],
  ['a: &x [*x]', 1, /Move it out/],
])('%j is refused with its line and a remedy', (text, line, remedy) => {
  expect(problemOf(() => readYaml(text, { file: 'vars.yml' }))).toMatchObject({
    file: 'vars.yml',
    line,
    remedy: expect.stringMatching(remedy),
  })
})

test('input past a limit is refused', () => {
  const chain = (item: (alias: string) => string) =>
    ['- &a0 x', ...Array.from({ length: 200 }, (_, level) => `- &a${level + 1} ${item(`*a${level}`)}`)].join('\n')
  expect(problemOf(() => readYaml(chain((alias) => `[${alias}, ${alias}]`)))?.message).toMatch(/expand to more than/)
  expect(problemOf(() => readYaml(chain((alias) => `[${alias}]`)))?.message).toMatch(/100 levels/)
  expect(problemOf(() => readYaml('['.repeat(5000)))?.remedy).toBe('Flatten the data.')
  expect(problemOf(() => readYaml('#'.repeat(20_000_001)))?.message).toMatch(/larger than 20 MB/)
})

test('a file in another encoding is refused by name', () => {
  const folder = scratchFolder({ 'vars.yml': Buffer.from('name: café', 'latin1') })
  expect(problemOf(() => readYamlFile(join(folder, 'vars.yml'), { file: 'vars.yml' }))).toMatchObject({
    file: 'vars.yml',
    remedy: 'Save it as UTF-8.',
  })
})
