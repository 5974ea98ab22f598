import { expect, test } from 'vitest'
import { readHostList } from './host-list.ts'
import { expandHostRange } from './host-range.ts'

test.each([
  ['web', 'web'],
  ['db[08:10].lan', 'db08.lan db09.lan db10.lan'],
  ['db[9:11]', 'db9 db10 db11'],
  ['db[:1]', 'db0 db1'],
  ['db[01:06:2]', 'db01 db03 db05'],
  ['r[y:A]', 'ry rz rA'],
  ['r[a:b]-[1:2]', 'ra-1 ra-2 rb-1 rb-2'],
  ['db[2:1]', ''],
])('%s expands to %s', (pattern, names) => {
  expect(expandHostRange(pattern).join(' ')).toBe(names)
})

test.each([
  ['db[1]', 'must be [begin:end]'],
  ['db[1:]', 'has no end'],
  ['db[1:2', 'no closing bracket'],
  ['db[01:100]', 'equally long'],
  ['db[c:a]', 'begins after its end'],
  ['db[a:9]', 'two numbers'],
  ['db[1:9:0]', 'step'],
  ['db[1:999999999]-[1:999999999]', 'more than 100,000 hosts'],
])('%s is refused', (pattern, reason) => {
  expect(() => expandHostRange(pattern)).toThrow(reason)
})

test('a pasted list may hold any separators, comments, quotes and repeats', () => {
  const text = '\uFEFF# the racks\r\nweb1, web2;\t"web3"\r\n\r\ndb[1:2] # primary, standby\rweb1\u00A0spare\n'
  expect(readHostList(text)).toEqual({ names: ['web1', 'web2', 'web3', 'db1', 'db2', 'spare'], problems: [] })
})

test('a list reports each bad range, and its ranges count together towards the limit', () => {
  expect(readHostList('a[2:1] ok b[x]').problems).toHaveLength(2)
  expect(readHostList('a[1:60000] b[1:60000]').problems[0]?.message).toContain('At most 100,000')
})
