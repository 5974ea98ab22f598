import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Refusal } from '../../../shared/problem.ts'
import {
  entriesOf,
  floatOf,
  floatText,
  integerOf,
  keyText,
  kindOf,
  mappingOf,
  numberOf,
} from '../../../shared/value.ts'
import type { Mapping, Value } from '../../../shared/value.ts'
import { runAnsiblePython } from '../testing/ansible-python.ts'
import { readYaml } from './read.ts'
import { writeYaml } from './write.ts'

const seed = 20_260_102

function described(value: Value): unknown {
  const kind = kindOf(value)
  if (Array.isArray(value)) return [kind, value.map(described)]
  if (kind === 'mapping') return [kind, entriesOf(value as Mapping).map((entry) => entry.map(described))]
  if (kind === 'float') return [kind, floatText(numberOf(value)!)]
  return kind === 'integer' || kind === 'date' ? [kind, keyText(value)] : value
}

function outcome(text: string) {
  try {
    return described(readYaml(text).value)
  } catch (error) {
    if (error instanceof Refusal) return ['refused']
    throw error
  }
}

function pyyaml(texts: string[]) {
  return runAnsiblePython(join(import.meta.dirname, 'testing/pyyaml.py'), texts) as unknown[]
}

function disagreements(texts: string[]) {
  const answers = pyyaml(texts)
  const rows = texts.map((text, index) => ({ text, ours: outcome(text), theirs: answers[index] }))
  return rows.filter(({ ours, theirs }) => JSON.stringify(ours) !== JSON.stringify(theirs))
}

const words =
  `yes No ON oFF y n true null Null ~ = << .inf -.INF .NaN 0644 0o644 089 0x1F 0b101 0x_ 1_000 1:30 80:80 1:30.5
  1.10 2.0 -0.0 1e3 1.0e+3 1.0e3 .5 -.5 ._ 1.2.3 9007199254740993 2020-01-01 2020-02-30 2020-1-1 2001-12-14t21:59:43.10-05:00
  2001-1-2T3:04:05Z`.split(/\s+/)
const piece = fc.constantFrom(...'0 1 5 7 9 60 . _ : - + e E e+ x b 0x'.split(' '))
const scalarText = fc.oneof(
  fc.constantFrom(...words),
  fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join('')),
)

test('scalars get the types that PyYAML gives them', async () => {
  const texts = [...words, ...(await fc.sample(scalarText, { seed, numRuns: 3000 }))].map((text) => `key: ${text}\n`)
  expect(disagreements(texts)).toEqual([])
})

test('repeated keys and merges resolve as in PyYAML, in the same order', async () => {
  const key = fc.constantFrom('a', 'b', 'c', '1', "'1'", '1.0', 'yes', '10', '~', '__proto__')
  const pair = fc.tuple(key, fc.nat(99)).map((parts) => parts.join(': '))
  const mapping = (...merges: string[]) =>
    fc
      .array(merges.length ? fc.oneof(pair, fc.constantFrom(...merges)) : pair, { maxLength: 5 })
      .map((pairs) => pairs.join(', '))
  const document = fc
    .tuple(mapping(), mapping('<<: *x'), mapping('<<: *x', '<<: *y', '<<: [*x, *y]', '<<: [*y, *x]'))
    .map(([x, y, z]) => `- &x {${x}}\n- &y {${y}}\n- {${z}}\n`)
  const texts = await fc.sample(document, { seed, numRuns: 500 })
  expect(disagreements(texts)).toEqual([])
})

test('layouts that people write are read as PyYAML reads them', async () => {
  const blocks = [
    'k: [\n  1,\n  2\n]',
    'k: {\n"a": [\n1], # it\'s ]\nb: it\'s\n}',
    'k: "one\ntwo \\\nthree\n\nfour"',
    "k: &ANCHOR 'it''s\n[ open'",
    'k:\n  - [a,\n  b]\n  - n: {x: 1,\n  y: 2}',
    'k:\n- "a: b\nc"',
    'k: |\n  text: "open\n  [\n\n  more',
    'k: >-\n  folded\n  text',
    'k: plain\n  "continued\n  [too',
    '"q: k": [\n]',
    '# comment "\nk: http://host/#top',
    'k:\n  [\n  1\n  ]',
    'k: !!pairs\n  - a: 1\n  - a: 2',
    'k: !!str 1\nf: !!float 1\ni: !!int "7"',
  ]
  const document = fc
    .tuple(
      fc.array(fc.constantFrom(...blocks), { minLength: 1, maxLength: 4 }),
      fc.constantFrom('\n', '\r\n'),
      fc.constantFrom('', '---\n', '\uFEFF'),
    )
    .map(([chosen, newline, start]) => {
      const sections = chosen.map(
        (block, index) => `s${index}:\n${block.replace('ANCHOR', `a${index}`).replace(/^(?=.)/gm, '  ')}\n`,
      )
      return (start + sections.join('')).replaceAll('\n', newline)
    })
  const broken = [
    'a: *none',
    'a: &x 1\nb: &x 2',
    'a: 1\n---\nb: 2',
    'a: {{ x }}',
    'a: !unsafe x',
    'a: [1',
    '<<: 1',
    'role: *',
  ]
  const texts = ['', '# nothing', '=: 1', ...blocks, ...broken, ...(await fc.sample(document, { seed, numRuns: 400 }))]
  expect(disagreements(texts)).toEqual([])
})

test('a block at the very end of the text ends as in PyYAML', () => {
  const endings = ['', '\n', '\n\n', '\n ', '\n  ', '\n    ', '\n\n  ', '\n# note', '\n   two', '\r\n  two']
  const texts = ['|', '|-', '|+', '>', '>+'].flatMap((style) => endings.map((ending) => `k: ${style}\n  one${ending}`))
  expect(disagreements(texts)).toEqual([])
})

test('PyYAML and the reader both get back what the writer was given', async () => {
  const awkward = fc.string({
    unit: fc.constantFrom(...' \n\t\r:#-?\'"\\{[,&*!|>%@aé\u0085\u2028\u00a0\uFEFF\0'.split('')),
    maxLength: 6,
  })
  const text = fc.oneof(scalarText, awkward, fc.string({ unit: 'grapheme' }), fc.constant('---'))
  const scalar = fc.oneof(text, fc.boolean(), fc.constant(null), fc.double().map(floatOf), fc.bigInt().map(integerOf))
  const { value } = fc.letrec<{ value: Value }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      scalar,
      fc.array(tie('value'), { maxLength: 3 }),
      fc.array(fc.tuple(fc.oneof(text, fc.nat()), tie('value')), { maxLength: 3 }).map(mappingOf),
    ),
  }))
  const values = await fc.sample(value, { seed, numRuns: 1500 })
  const texts = values.map(writeYaml)
  const answers = pyyaml(texts)
  const differs = (index: number) => (answer: unknown) =>
    JSON.stringify(answer) !== JSON.stringify(described(values[index]!))
  expect(texts.filter((written, index) => [answers[index], outcome(written)].some(differs(index)))).toEqual([])
})
