import { expect, test } from 'vitest'
import { newStep, type StepType } from '../../shared/plan.ts'
import { admit, type Demand } from './capacity.ts'

const step = (id: string, hosts: number, type: StepType = 'ansible') =>
  newStep({ id, title: id, type, hosts: Array.from({ length: hosts }, (_, n) => `h${n}`) })

function admitted(demands: Demand[], jobs: number, forks: number) {
  const { starts, shortage } = admit(demands, { jobs, forks, forksPerJob: 40 })
  return [
    starts
      .flat()
      .map((start) => `${start.step.id}:${start.forks}`)
      .join(' '),
    shortage,
  ]
}

test('steps that start no process need no slot', () => {
  const ready = [step('a', 1), step('i', 0, 'internal'), step('s', 0, 'sleep')]
  expect(admitted([{ ready, forksInUse: [1] }], 1, 10)).toEqual(['i:0 s:0', 'a free job slot (1 at a time)'])
})

test('jobs share the forks, and none starts with fewer than stock Ansible has', () => {
  const ready = [step('a', 2000), step('b', 2000), step('c', 2000)]
  expect(admitted([{ ready, forksInUse: [] }], 8, 50)).toEqual(['a:40 b:10', 'free forks (50 for all jobs)'])
  expect(admitted([{ ready, forksInUse: [46] }], 8, 50)[0]).toBe('')
  expect(admitted([{ ready, forksInUse: [] }], 8, 1)[0]).toBe('a:1')
})

test('a new run is served before an older one that already has processes', () => {
  const older = { ready: [step('a', 1), step('b', 1)], forksInUse: [1] }
  const newer = { ready: [step('x', 1), step('y', 1)], forksInUse: [] }
  expect(admitted([older, newer], 2, 50)[0]).toBe('x:5')
  expect(admitted([older, newer], 3, 50)[0]).toBe('a:5 x:5')
})
