import { expect, test } from 'vitest'
import { readOverrides } from '../topology/config/overrides.ts'
import { readGroups } from '../topology/host-groups/groups.ts'
import { refusalOf } from '../topology/testing/clusters.ts'
import { AGENT, buildEstate, CLUSTER, from, membersOf } from './testing/estate.ts'

const group = (name, more = {}) => ({ type: 'config_host_group', name, object: CLUSTER, ...more })

test('hosts has three states, and the description is set on every run', async () => {
  const { store, run } = await buildEstate()
  const after = (more) => {
    run.groups('add', group('g', more))
    return [membersOf(store, 'g'), readGroups(store, undefined)[0].description]
  }
  run.hosts('add_duplicates', from('prod'))
  expect(after({ hosts: ['p1', 'u1'], description: 'first' })).toEqual([['p1', 'u1'], 'first'])
  expect(after({})).toEqual([['p1', 'u1'], ''])
  expect(after({ hosts: null })).toEqual([['p1', 'u1'], ''])
  expect(after({ hosts: ['p1', 'p2'] })).toEqual([['p1', 'p2'], ''])
  expect(after({ hosts: [] })).toEqual([[], ''])
})

test('one call moves a host between config groups, but cannot put it in two, or name a stranger', async () => {
  const { store, run } = await buildEstate()
  run.groups('add', group('old', { hosts: ['u1'] }))
  expect(refusalOf(() => run.groups('add', group('new', { hosts: ['u1'] })))).toContain('Already in "old"')
  expect(refusalOf(() => run.groups('add', group('new', { hosts: ['p1'] })))).toContain(
    'No host of this cluster is named: p1',
  )
  expect(refusalOf(() => run.groups('add', group('new', { object: AGENT, hosts: ['u1'] })))).toContain('Not mapped')
  run.groups('add', group('new', { hosts: ['u1'] }), group('old', { hosts: [] }))
  expect([membersOf(store, 'old'), membersOf(store, 'new')]).toEqual([[], ['u1']])
})

test("a parameter becomes the group's own even where it equals the owner's, and must be customizable", async () => {
  const { store, run } = await buildEstate()
  run.groups('add', group('g', { parameters: [{ key: 'label', value: 'none' }] }))
  run.groups('add', group('g'))
  const [{ id }] = readGroups(store, undefined)
  expect([...readOverrides(store, [id]).get(id)]).toEqual([['label', 'none']])
  expect(refusalOf(() => run.groups('add', group('g', { parameters: [{ key: 'fixed', value: 2 }] })))).toContain(
    'fixed',
  )
})
