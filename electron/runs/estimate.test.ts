import { expect, test } from 'vitest'
import { newStep } from '../../shared/plan.ts'
import { expectedEnd } from './estimate.ts'

const plan = {
  steps: ['a', 'b', 'c', 'd'].map((id) => newStep({ id, title: id, type: 'ansible' })),
  edges: ['ab', 'ac', 'bd', 'cd'].map(([from, to]) => ({ from, to, when: 'success' })),
}
const usual = new Map(Object.entries({ a: 10, b: 20, c: 50, d: 5 }))

test('the estimate follows the longest path that is left', () => {
  expect(expectedEnd(plan, [], usual, 100)).toBe(165)
  const progress = [
    { stepId: 'a', status: 'success', startedAt: 100 },
    { stepId: 'c', status: 'running', startedAt: 130 },
  ]
  expect(expectedEnd(plan, progress, usual, 140)).toBe(185)
  expect(expectedEnd(plan, progress, usual, 500)).toBe(525)
})

test('there is no estimate without enough history', () => {
  expect(expectedEnd(plan, [], new Map([['a', 10]]), 0)).toBeNull()
})
