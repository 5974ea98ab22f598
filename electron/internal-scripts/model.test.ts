import * as fc from 'fast-check'
import { isDeepStrictEqual } from 'node:util'
import { expect, test } from 'vitest'
import { Refusal } from '../../shared/problem.ts'
import { rolledBack } from '../store/rolled-back.ts'
import { readConfigs } from '../topology/config/current.ts'
import { readGroups } from '../topology/host-groups/groups.ts'
import { getObject } from '../topology/objects.ts'
import { ADD_AGENT, AGENT, buildEstate, CLUSTER, hostsIn, hostsOf, membersOf, startRun } from './testing/estate.ts'

// Two runs take turns at random, each with its own delta, as two non-blocking runs do. The model knows hosts by name.

const GROUPS = {
  left: { type: 'config_host_group', name: 'left', object: CLUSTER },
  right: { type: 'config_host_group', name: 'right', object: CLUSTER },
  agents: { type: 'action_host_group', name: 'agents', object: AGENT },
}
const db = { cluster_name: 'prod', service_name: 'db' }
const SELECTORS = [
  [{ type: 'cluster', cluster_name: 'prod' }, () => ['p1', 'p2', 'p3']],
  [{ type: 'service', ...db }, () => ['p1', 'p2']],
  [{ type: 'component', ...db, component_name: 'replica' }, () => ['p2']],
  [{ type: 'host', host_name: 'p3' }, () => ['p3']],
  [CLUSTER, (model) => [...model.hosts]],
  [AGENT, (model) => [...model.mapped]],
  ...Object.values(GROUPS).map((group) => [group, (model) => [...(model.groups[group.name] ?? [])]]),
]

const selected = (model, source) => new Set(source.flatMap((index) => SELECTORS[index][1](model)))
const duplicates = (model, source) =>
  selected(model, source)
    .intersection(model.hosts)
    .difference(new Set(['u1']))
const selectors = (source) => source.map((index) => SELECTORS[index][0])

function join(model, name, hosts) {
  const rival = model.groups[{ left: 'right', right: 'left' }[name]] ?? new Set()
  const eligible = name === 'agents' ? model.mapped : model.hosts.difference(rival)
  if (!model.groups[name] || !hosts.isSubsetOf(eligible)) throw new Refusal('invalid', 'The model refuses.')
  model.groups[name] = model.groups[name].union(hosts)
}

function unmap(model, hosts) {
  model.mapped = model.mapped.difference(hosts)
  model.groups.agents &&= model.groups.agents.difference(hosts)
}

const OPERATIONS = {
  attach: {
    real: (run, { source, action, group, grouped }) =>
      run.hosts('add_duplicates', selectors(source), {
        mapping_rules: [{ ...ADD_AGENT, action }],
        groups: grouped ? [GROUPS[group]] : [],
      }),
    model(model, delta, { source, action, group, grouped }) {
      const hosts = selected(model, source)
      const opposite = action === 'add' ? 'remove' : 'add'
      model.hosts = model.hosts.union(hosts)
      delta[action] = delta[action].union(hosts[action === 'add' ? 'difference' : 'intersection'](model.mapped))
      delta[opposite] = delta[opposite].difference(hosts)
      if (grouped) join(model, group, hosts)
    },
  },
  release: {
    real: (run, { source }) => run.hosts('remove_duplicates', selectors(source)),
    model(model, _, { source }) {
      const hosts = duplicates(model, source)
      model.hosts = model.hosts.difference(hosts)
      unmap(model, hosts)
      for (const sets of [model.groups, ...model.deltas])
        for (const key in sets) sets[key] &&= sets[key].difference(hosts)
    },
  },
  enlist: {
    real: (run, { source, group }) => run.hosts('add_to_groups', selectors(source), { groups: [GROUPS[group]] }),
    model: (model, _, { source, group }) => join(model, group, duplicates(model, source)),
  },
  commit: {
    real: (run, { action }) => run.script('hc_apply', { rules: [{ ...ADD_AGENT, action }] }),
    model(model, delta, { action }) {
      if (action === 'add') model.mapped = model.mapped.union(delta.add)
      else unmap(model, delta.remove)
    },
  },
  define: {
    real: (run, { group, hosts }) => run.groups('add', { ...GROUPS[group], hosts }),
    model(model, _, { group, hosts }) {
      model.groups[group] = (!hosts && model.groups[group]) || new Set()
      join(model, group, new Set(hosts))
    },
  },
  undefine: {
    real: (run, { group }) => run.groups('remove', GROUPS[group]),
    model: (model, _, { group }) => delete model.groups[group],
  },
  configure: {
    real: (run, { group }) =>
      run.script('config_apply', { changes: [{ object: CLUSTER, parameters: [{ key: 'label', value: group }] }] }),
    model: (model, _, { group }) => (model.label = group),
  },
}

const command = fc.record({
  operation: fc.constantFrom(...Object.keys(OPERATIONS), 'attach', 'attach', 'commit', 'define'),
  by: fc.constantFrom(0, 1),
  source: fc.array(fc.nat(SELECTORS.length - 1), { minLength: 1, maxLength: 2 }),
  action: fc.constantFrom('add', 'add', 'remove'),
  group: fc.constantFrom(...Object.keys(GROUPS)),
  grouped: fc.constantFrom(false, false, true),
  hosts: fc.option(fc.subarray(['p1', 'p2', 'u1']), { freq: 2 }),
})

function isRefused(work) {
  try {
    work()
    return false
  } catch (error) {
    if (error instanceof Refusal) return true
    throw error
  }
}

/** A delta may still name hosts that the other run has deleted. They count for nothing. */
function observe(store, clusterId, runs) {
  const names = (placements) => {
    const found = []
    for (const { hostId } of placements) isRefused(() => found.push(getObject(store, hostId).name))
    return new Set(found)
  }
  return {
    hosts: new Set(hostsIn(store, 'umbrella')),
    mapped: new Set(hostsOf(store, 'agent')),
    groups: Object.fromEntries(readGroups(store, undefined).map(({ name }) => [name, new Set(membersOf(store, name))])),
    deltas: runs.map(({ delta }) => ({ add: names(delta.add), remove: names(delta.remove) })),
    label: readConfigs(store, [clusterId]).get(clusterId).values.get('label'),
  }
}

test('random operations of two overlapping runs agree with a simple model', { timeout: 120_000 }, async () => {
  const { store, umbrella } = await buildEstate()
  function play(commands) {
    const runs = [startRun(store, umbrella.clusterId), startRun(store, umbrella.idOf('mon.agent'))]
    let model = observe(store, umbrella.clusterId, runs)
    for (const step of commands) {
      const [operation, next] = [OPERATIONS[step.operation], structuredClone(model)]
      const refused = isRefused(() => operation.model(next, next.deltas[step.by], step))
      let log = ''
      expect(isRefused(() => (log = operation.real(runs[step.by], step)))).toBe(refused)
      expect(log.includes(', but ')).toBe(!refused && isDeepStrictEqual(next, model))
      if (!refused) model = next
      expect(observe(store, umbrella.clusterId, runs)).toEqual(model)
    }
  }
  const sequences = fc.array(command, { minLength: 10, maxLength: 30 })
  await fc.assert(
    fc.property(sequences, (commands) => rolledBack(store, () => play(commands))),
    { seed: 3, numRuns: 80 },
  )
})
