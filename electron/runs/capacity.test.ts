import { expect, test } from 'vitest'
import { newStep, type StepType } from '../../shared/plan.ts'
import type { StoredGroup } from '../ansible/remote/instance-groups.ts'
import type { StoredNode } from '../ansible/remote/nodes.ts'
import { admit, type Demand } from './capacity.ts'

const step = (id: string, hosts: number, type: StepType = 'ansible') => ({
  step: newStep({ id, title: id, type, hosts: Array.from({ length: hosts }, (_, n) => `h${n}`) }),
})
const using = (forks: number) => [{ instanceGroup: 'local', forks }]

function admitted(demands: Demand[], jobs: number, forks: number) {
  const admissions = admit(demands, { jobs, forks, forksPerJob: 40 }, new Map())
  return [
    admissions.flatMap(({ starts }) => starts.map(({ part, seat }) => `${part.step.id}:${seat.forks}`)).join(' '),
    admissions.flatMap(({ waits }) => [...waits.values()])[0],
  ]
}

test('steps that start no process need no slot', () => {
  const ready = [step('a', 1), step('i', 0, 'internal'), step('s', 0, 'sleep')]
  expect(admitted([{ ready, seats: using(1) }], 1, 10)).toEqual(['i:0 s:0', 'a free job slot (1 at a time)'])
})

test('jobs share the forks, and none starts with fewer than stock Ansible has', () => {
  const ready = [step('a', 2000), step('b', 2000), step('c', 2000)]
  expect(admitted([{ ready, seats: [] }], 8, 50)).toEqual(['a:40 b:10', 'free forks (50 for all jobs)'])
  expect(admitted([{ ready, seats: using(46) }], 8, 50)[0]).toBe('')
  expect(admitted([{ ready, seats: [] }], 8, 1)[0]).toBe('a:1')
})

test('a new run is served before an older one that already has processes', () => {
  const older = { ready: [step('a', 1), step('b', 1)], seats: using(1) }
  const newer = { ready: [step('x', 1), step('y', 1)], seats: [] }
  expect(admitted([older, newer], 2, 50)[0]).toBe('x:5')
  expect(admitted([older, newer], 3, 50)[0]).toBe('a:5 x:5')
})

function node(id: number, cpus: number, changes: Partial<StoredNode> = {}): StoredNode {
  const machine = { cpus, memoryBytes: 2 ** 40, ansibleVersion: '', runnerVersion: '' }
  const health = { checkedAt: 0, problem: null, refusedKey: null, machine }
  return { id, name: `n${id}`, enabled: true, capacityAdjustment: 0, sealed: Buffer.of(), health, ...changes }
}

/** Where jobs of so many hosts go, each with all the groups as candidates, and what the rest wait for. */
function placed(groups: Record<string, Partial<StoredGroup>>, sizes: number[], instanceGroups = Object.keys(groups)) {
  const ready = sizes
    .map((size) => step('s', size))
    .map(({ step }) => ({ step, bucket: { instanceGroups, hosts: step.hosts, value: null } }))
  const stored = Object.entries(groups).map(
    ([name, group]) => [name, { id: 1, name, maxJobs: null, maxForks: null, nodes: [], ...group }] as const,
  )
  const [admission] = admit([{ ready, seats: [] }], { jobs: 1, forks: 5, forksPerJob: 40 }, new Map(stored))
  return [
    ...admission!.starts.map(({ seat }) => `${seat.node?.name ?? seat.instanceGroup}:${seat.forks}`),
    ...admission!.waits.values(),
  ]
}

test('a job goes to the node with the most capacity left, then to an idle one, and then waits', () => {
  expect(placed({ dc: { nodes: [node(1, 1), node(2, 3)] } }, [3, 5, 9, 4])).toEqual([
    'n2:3',
    'n2:5',
    'n1:9',
    'free capacity on a node of dc',
  ])
})

test('group limits come first, and a full group spills into the next', () => {
  const groups = { first: { nodes: [node(1, 8)], maxJobs: 1 }, second: { nodes: [node(2, 8)], maxForks: 6 } }
  expect(placed(groups, [2, 30, 1])).toEqual([
    'n1:2',
    'n2:5',
    'a free job slot in first (1 job at a time), or free forks in second (6 for all jobs)',
  ])
})

test('an unhealthy node is a last resort, a disabled one is none, and a deleted group is not passed over', () => {
  const sick = node(1, 8)
  sick.health!.problem = 'It is down.'
  expect(placed({ first: { nodes: [sick] }, second: { nodes: [node(2, 1)] } }, [1])).toEqual(['n2:1'])
  expect(placed({ first: { nodes: [sick] } }, [1])).toEqual(['n1:1'])
  expect(placed({ dc: { nodes: [node(1, 8, { enabled: false })] } }, [1])).toEqual(['an enabled node in dc'])
  expect(placed({}, [1], ['gone', 'local'])).toEqual(['gone:0'])
})
