import { expect, test } from 'vitest'
import { carryOver } from './carry-over.ts'
import { parameter } from './testing/parameters.ts'

const number = (name, fallback, rest) => parameter(name, 'integer', { default: fallback, ...rest })

function carry(from, to, stored) {
  const { values, fates } = carryOver(from, to, new Map(Object.entries(stored)))
  return {
    values: Object.fromEntries(values),
    fates: Object.fromEntries(fates.map(({ path, fate, lost }) => [path, lost ? `${fate}, lost` : fate])),
  }
}

test("defaults follow the bundle, and the operator's values stay or are reported", () => {
  const names = ['untouched', 'edited', 'undefaulted', 'narrowed', 'retyped', 'gone', 'goneEdited']
  const from = [...names.map((name) => number(name, 1)), number('filled', null)]
  const to = [
    number('untouched', 2),
    number('edited', 2),
    number('undefaulted', null),
    number('narrowed', 1, { max: 3 }),
    parameter('retyped', 'list'),
    number('filled', 2),
    number('fresh', 2),
  ]
  expect(carry(from, to, { edited: 9, narrowed: 9, retyped: 9, goneEdited: 9, filled: 9 })).toEqual({
    values: { untouched: 2, edited: 9, undefaulted: 1, narrowed: 9, retyped: null, filled: 9, fresh: 2 },
    fates: {
      untouched: 'new-default',
      narrowed: 'invalid',
      retyped: 'reset, lost',
      fresh: 'added',
      gone: 'removed',
      goneEdited: 'removed, lost',
    },
  })
})

test('a switch stays, and so does a choice under which a value was set', () => {
  const form = (active, choice) => [
    parameter('tls', 'group', { activeByDefault: active, subs: [] }),
    parameter('store', 'selection_group', {
      default: choice,
      subs: ['a', 'b'].map((name) => parameter(name, 'group', { subs: [number('size', 1)] })),
    }),
  ]
  const [from, to] = [form(false, 'a'), form(true, 'b')]
  expect(carry(from, to, { 'store/a/size': 5 })).toEqual({
    values: { tls: false, store: 'a', 'store/a/size': 5 },
    fates: {},
  })
  expect(carry(from, to, {}).values).toEqual({ tls: false, store: 'b', 'store/b/size': 1 })
})
