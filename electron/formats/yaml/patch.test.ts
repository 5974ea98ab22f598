import { expect, test } from 'vitest'
import { patchYaml } from './patch.ts'

test('only the entries that differ are rewritten, and every comment stays', () => {
  const text = `# Head
port: 80 # the usual
site:
  # About a
  a: "x # no comment"
  gone: 1
hosts: [
  one, # first
  two
]
motd: |
  Hello
tail: 0644
`
  const wanted = { port: 81, site: { a: 'x # no comment', b: 'no' }, hosts: ['one'], motd: 'Bye', tail: 420, last: 1 }
  expect(patchYaml(text, wanted)).toBe(`# Head
port: 81 # the usual
site:
  # About a
  a: "x # no comment"
  b: 'no'
# first
hosts:
  - one
motd: Bye
tail: 0644
last: 1
`)
})

test('a file of comments gains keys, and an alias keeps its value when its anchor changes', () => {
  expect(patchYaml('# Empty\n---\n', { a: 1 })).toBe('# Empty\n---\na: 1\n')
  expect(patchYaml('a: &n 1 # why\nb: *n', { a: 2, b: 1 })).toBe('# why\na: 2\nb: 1\n')
})
