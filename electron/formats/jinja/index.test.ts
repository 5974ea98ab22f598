import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { toFailure } from '../../../shared/problem.ts'
import { type Mapping, unsafe } from '../../../shared/value.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { checkTemplate, renderYamlTemplate } from './index.ts'

function rendered(source: string, context: Mapping = {}, files = {}) {
  return renderYamlTemplate({ root: scratchFolder({ 'jobs/t.j2': source, ...files }), path: 'jobs/t.j2', context })
}

function problemOf(...args: Parameters<typeof rendered>) {
  try {
    return rendered(...args)
  } catch (error) {
    return toFailure(error).problems[0]
  }
}

const EVERY_POSITION = `{% macro entry(value) %}macro: {{ value }}{% endmacro %}
plain: {{ x }}
single: '{{ x }}'
double: "{{ x }}"
block: |-
  {{ x }}
flow: [{{ x }}, {k: {{ x }}}]
keyed:
  {{ x }}: 1
filtered: {{ ([x, '!'] | join ~ '%s' % x) | upper }}
printed: {{ [x] }}
json: {{ {'k': x} | tojson }}
{{ entry(x) }}
# {{ x }}
last: 1
`

test('no submitted text changes the structure, and all of it arrives', async () => {
  const root = scratchFolder({ 't.j2': EVERY_POSITION })
  const marks = [
    ...Array.from('\'"\n\r\t\\#[]{},&*!|>%@`é😀\u2028\0 a'),
    ': ',
    ' #',
    '\n- ',
    '\nlast: 2',
    '\n---\n',
    '{{',
    '{%',
  ]
  const hostile = fc.array(fc.constantFrom(...marks), { minLength: 1, maxLength: 8 }).map((parts) => parts.join(''))
  for (const x of await fc.sample(hostile, { seed: 2, numRuns: 500 })) {
    const kept = (text: string) => (/\{[{%#]/.test(text) ? unsafe(text) : text)
    const same = kept(x)
    expect(renderYamlTemplate({ root, path: 't.j2', context: { x } })).toEqual({
      plain: same,
      single: same,
      double: same,
      block: same,
      flow: [same, { k: same }],
      keyed: { [x]: 1 },
      filtered: kept(`${x}!${x}`.toUpperCase()),
      printed: [same],
      json: { k: same },
      macro: same,
      last: 1,
    })
  }
})

test('empty and indented text cannot change the structure either', () => {
  expect(rendered('- host:{{ x }}\n- [a, {{ x }}]', { x: '' })).toEqual(['host:', ['a', '']])
  expect(rendered('- a: {{ x | indent(2) }}', { x: 'one\nb: 2' })).toEqual([{ a: 'one\nb: 2' }])
})

test('only braces from the context are marked unsafe', () => {
  expect(rendered('["{{ "{{ a }}" }} {{ x }}", {{ y }}]', { x: 'b c', y: unsafe('{{ b }}') })).toEqual([
    '{{ a }} b c',
    unsafe('{{ b }}'),
  ])
})

test("includes come from the template's folder, then the bundle, and never from outside", () => {
  const files = { 'jobs/a.j2': 'near', 'a.j2': 'far', 'b.j2': '\ufeffroot\r\n' }
  expect(rendered("[{% include 'a.j2' %}, {% include 'b.j2' %}]", {}, files)).toEqual(['near', 'root'])

  const folder = scratchFolder({
    secret: 'x',
    'b/up.j2': "{% include '../secret' %}",
    'b/t.j2': "{% include 'link' %}",
  })
  symlinkSync(join(folder, 'secret'), join(folder, 'b/link'))
  for (const path of ['up.j2', 't.j2', 'link', '../secret']) {
    expect(() => renderYamlTemplate({ root: join(folder, 'b'), path, context: {} })).toThrow(/neither|no such template/)
  }
})

test('errors name the file and line of the template', () => {
  expect(problemOf("{% include 'b.j2' %}", {}, { 'b.j2': 'a\n{{ no.x }}' })).toMatchObject({ file: 'b.j2', line: 2 })
  expect(problemOf('{% for i in range(9) %}\n- a\n{% endfor %}\n- b: c: d')).toMatchObject({ line: 4 })
  const root = scratchFolder({ 'good.j2': '{{ no.x }}', 'bad.j2': 'a\n{% if 1 %}\n{% end2 %}' })
  expect(checkTemplate({ root, path: 'good.j2' })).toEqual([])
  expect(checkTemplate({ root, path: 'bad.j2' })).toMatchObject([{ file: 'bad.j2', line: 3 }])
})

test.each([
  ['{{ range(10 ** 9) }}', 'items'],
  ["{{ 'a' * 10 ** 9 }}", 'characters'],
  ['{{ 9 ** 999999999 }}', 'digits'],
  ['{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}', 'nested'],
  ["{% include 't.j2' %}", 'nested'],
  ['{% set l = [] %}{{ l.append(l) }}{{ l }}', 'nested'],
  ['{% set r = range(9999) %}{% for a in r %}{% for b in r if false %}{% endfor %}{% endfor %}', 'loop passes'],
  ["{{ ''.__class__ }}", 'does not support'],
])('%s is refused', (source, reason) => {
  expect(() => rendered(source)).toThrow(reason)
})
