import { expect, test } from 'vitest'
import { floatOf, integerOf } from '../../../shared/value.ts'
import { checkValue } from './check-value.ts'
import { parameter } from './testing/parameters.ts'
import { checkYspec } from './yspec.ts'

const options = [
  { label: 'http', value: 80 },
  { label: 'auto', value: 'auto' },
]
const inline = { type: 'inline', values: ['a'], strict: true }

test.each([
  ['boolean', {}, [true, null], ['true', 1]],
  ['integer', { min: 1, max: 5 }, [1, 5], [0, 6, 1.5, floatOf(2), true, '3']],
  ['integer', {}, [integerOf(2n ** 60n)], []],
  ['float', { min: 0 }, [0, 1.5, floatOf(2)], [-0.5, floatOf(NaN), '1.5']],
  ['string', { pattern: '[0-9]{2}' }, ['ab12c', ''], ['a1', 12]],
  ['password', { pattern: '^x' }, ['x1', '$ANSIBLE_VAULT;1.1;AES256\n00'], ['y']],
  ['text', { required: true }, [' '], ['', null]],
  ['file', {}, ['x', null], ['', ['x']]],
  ['list', { required: true }, [['a']], [[], [1], 'a']],
  ['map', { required: true }, [{ a: 'b' }], [{}, { a: 1 }, ['a']]],
  ['json', { required: true }, [{}, [], 0], [null]],
  ['option', { options }, [80, 'auto'], ['http', '80']],
  ['variant', { source: inline }, ['a'], ['b', 1]],
  ['variant', { source: { ...inline, strict: false } }, ['b'], [1]],
])('%s with %j', (type, rest, accepted, refused) => {
  const passes = (value) => checkValue(parameter('p', type, rest), value).length === 0
  expect([...accepted, ...refused].filter(passes)).toEqual(accepted)
})

test('a structure names each place that departs from its yspec', () => {
  const yspec = {
    root: { match: 'list', item: 'user' },
    user: { match: 'dict', items: { name: 'text', uid: 'int' }, required_items: ['name'] },
    text: { match: 'string' },
    int: { match: 'int' },
  }
  expect(checkYspec(yspec)).toEqual([])
  expect(checkValue(parameter('p', 'structure', { yspec }), [{ name: 'a', uid: true }, { shell: 'sh' }])).toEqual([
    '[0].uid must be an integer.',
    '[1] needs the key "name".',
    '[1] cannot have the key "shell".',
  ])
})

test('a yspec is refused for a missing root, an unsupported match or an unknown rule', () => {
  expect(checkYspec({ a: { match: 'any' }, b: { match: 'list', item: 'c' } })).toEqual([
    expect.stringContaining('"root"'),
    expect.stringContaining('"a" needs a "match"'),
    expect.stringContaining('"c", which does not exist'),
  ])
})
