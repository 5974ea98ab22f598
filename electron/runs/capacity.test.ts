import { expect, test } from 'vitest'
import { newStep, type StepType } from '../../shared/plan.ts'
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
