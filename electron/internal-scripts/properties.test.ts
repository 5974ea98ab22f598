import { expect, test } from 'vitest'
import {
  ADD_AGENT,
  addPlainCluster,
  AGENT,
  buildEstate,
  CLUSTER,
  dump,
  from,
  hostsIn,
  REMOVE_AGENT,
} from './testing/estate.ts'

const config = { type: 'config_host_group', name: 'attached', object: CLUSTER }
const agents = { type: 'action_host_group', name: 'agents', object: AGENT }
const named = { type: 'action_host_group', name: 'named', object: CLUSTER }
const manage = (operation, source, more = {}) => ['host_manage', { operation, source, ...more }]
const groups = (operation, ...list) => ['host_group_manage', { operation, groups: list }]
const label = (value) => [{ key: 'label', value }]

/** Every operation, in an order in which each has something to do. */
const cycle = (names) => [
  groups('add', { ...config, parameters: label('source') }, agents),
  manage('add_duplicates', from('source'), { mapping_rules: [ADD_AGENT], groups: [config] }),
  ['hc_apply', { rules: [ADD_AGENT] }],
  manage('add_to_groups', [config], { groups: [agents] }),
  groups('add', { ...named, hosts: names }, { ...config, description: 'changed', hosts: names.slice(1) }),
  [
    'config_apply',
    {
      changes: [
        { object: CLUSTER, parameters: label('new') },
        { object: AGENT, parameters: [{ key: 'level', value: 2 }] },
      ],
    },
  ],
  manage('add_duplicates', [config], { mapping_rules: [REMOVE_AGENT] }),
  ['hc_apply', { rules: [REMOVE_AGENT] }],
  manage(
    'remove_duplicates',
    names.map((name) => ({ type: 'host', host_name: name })),
  ),
  groups('remove', config, agents, named),
]

async function estateOf(size) {
  const estate = await buildEstate()
  const names = Array.from({ length: size }, (_, index) => `s${index}`)
  addPlainCluster(estate.store, 'source', names)
  return { ...estate, steps: cycle(names) }
}

/** Shows `watch` every statement on its way to SQLite. */
function watching(store, watch, work) {
  const sqlite = store.db.$client
  const prepare = sqlite.prepare.bind(sqlite)
  sqlite.prepare = (source) => {
    const statement = prepare(source)
    watch(statement)
    return statement
  }
  try {
    return work()
  } finally {
    delete sqlite.prepare
  }
}

test('a second run of every operation changes nothing and says so', async () => {
  const { store, run, steps } = await estateOf(3)
  for (const [name, params] of steps) {
    expect(run.script(name, params)).not.toContain('earlier')
    const before = [dump(store), run.delta]
    expect(run.script(name, params)).toMatch(/^The script `\w+` completed successfully, but .* earlier\.$/)
    expect([dump(store), run.delta]).toEqual(before)
  }
})

/** Whether `work` came as far as the write of that number, counted from 0. */
function failsAtWrite(store, failing, work) {
  const fault = new Error('The disk is full.')
  let writes = 0
  const breakOne = ({ readonly }) => {
    if (!readonly && writes++ === failing) throw fault
  }
  try {
    watching(store, breakOne, work)
  } catch (error) {
    if ((error.cause ?? error) !== fault) throw error
  }
  return writes > failing
}

test('a failure at any write of any operation leaves nothing behind', async () => {
  const { store, run, steps } = await estateOf(3)
  for (const [name, params] of steps) {
    const before = [dump(store), structuredClone(run.delta)]
    let failing = 0
    while (failsAtWrite(store, failing, () => run.script(name, params))) {
      expect([dump(store), run.delta]).toEqual(before)
      failing++
    }
    expect(failing).toBeGreaterThan(0)
  }
  expect(hostsIn(store, 'umbrella')).toEqual(['u1'])
})

test('every operation takes as many statements for 2 and 10 hosts as for 40,000', { timeout: 180_000 }, async () => {
  async function statementsFor(size) {
    const { store, run, steps } = await estateOf(size)
    const logs = []
    const counts = steps.map(([name, params]) => {
      let count = 0
      logs.push(
        watching(
          store,
          () => count++,
          () => run.script(name, params),
        ),
      )
      return count
    })
    expect(logs.join('\n')).toContain(`${size.toLocaleString('en')} duplicates unmapped and deleted`)
    return counts
  }
  const few = await statementsFor(2)
  expect(few).not.toContain(0)
  expect(await statementsFor(10)).toEqual(few)
  expect(await statementsFor(40_000)).toEqual(few)
})
