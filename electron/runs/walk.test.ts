import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Plan, Step } from '../../shared/plan.ts'
import type { JobStatus } from '../../shared/status.ts'
import { planWith } from './testing/plans.ts'
import { createWalk } from './walk.ts'

const ids = (steps: readonly Step[]) => steps.map((step) => step.id).join(' ')

/** One step at a time; the named ones fail. */
function serially(plan: Plan, failing: string[]) {
  const walk = createWalk(plan)
  const ran: Step[] = []
  const skipped: Step[] = []
  while (!walk.isOver()) {
    const step = walk.ready()[0]!
    walk.start(step)
    ran.push(step)
    skipped.push(...walk.end(step, failing.includes(step.id) ? 'failed' : 'success'))
  }
  return { ran: ids(ran), skipped: ids(skipped), failed: walk.failedStep()?.id }
}

test('the longest path goes first, noops add nothing to it, and ties keep the order of the plan', () => {
  const noop = { type: 'noop' } as const
  const walk = createWalk(planWith({ a: {}, b: {}, c: {}, d: {}, n: noop, m: noop }, 'c>d b>n n>m'))
  expect(ids(walk.ready())).toBe('c a b')
})

test.each([
  ['halt', 'a>b', { ran: 'a', skipped: 'b c', failed: 'a' }],
  ['branch', 'a>b', { ran: 'a c', skipped: 'b', failed: 'a' }],
  ['branch', 'a>b a!c', { ran: 'a c', skipped: 'b', failed: undefined }],
  ['branch', 'a>b b*c', { ran: 'a', skipped: 'b c', failed: 'a' }],
  ['branch', 'a*b b!c', { ran: 'a b', skipped: 'c', failed: undefined }],
  ['ignore', 'a>b a!c', { ran: 'a b', skipped: 'c', failed: undefined }],
] as const)('a failure under %s with the edges %s', (onFailure, edges, expected) => {
  expect(serially(planWith({ a: { onFailure }, b: {}, c: {} }, edges), ['a'])).toEqual(expected)
})

test('a step that needs any edge still waits for all that come before it', () => {
  const branch = { onFailure: 'branch' } as const
  expect(serially(planWith({ alert: { needs: 'any' }, a: branch, b: branch }, 'a!alert b!alert'), ['a']).ran).toBe(
    'a b alert',
  )
  expect(serially(planWith({ alert: {}, a: branch, b: branch }, 'a!alert b!alert'), ['a']).ran).toBe('a b')
})

test('after a halt the running steps end, and nothing follows them', () => {
  const plan = planWith({ a: {}, b: {}, c: {} }, 'b>c')
  const [a, b] = plan.steps as [Step, Step]
  const walk = createWalk(plan)
  walk.start(a)
  walk.start(b)
  expect(ids(walk.end(a, 'unreachable'))).toBe('c')
  expect(walk.isOver()).toBe(false)
  expect(walk.end(b, 'success')).toEqual([])
  expect([walk.ready(), walk.isOver()]).toEqual([[], true])
})

test('a plan that cannot be walked is refused', () => {
  expect(() => createWalk(planWith({ a: {}, b: {}, c: {} }, 'b>c c>b'))).toThrow('starting: b, c')
  expect(() => createWalk(planWith({ a: {} }, 'a>z'))).toThrow('lacks one')
})

test('in any order of completion, each step ends once, and starts only when its edges hold', async () => {
  const numbers = fc.array(fc.nat(999), { minLength: 40, maxLength: 40 })
  const links = fc.array(fc.tuple(fc.nat(9), fc.constantFrom('>', '>', '!', '*'), fc.nat(9)), { maxLength: 20 })
  const property = fc.property(links, numbers, (edges, dice) => {
    const policies = ['halt', 'branch', 'branch', 'branch'] as const
    const plan = planWith(
      Object.fromEntries(Array.from({ length: 10 }, (_, n) => [`s${n}`, { onFailure: policies[dice[n]! % 4] }])),
      edges.flatMap(([from, sign, to]) => (from < to ? `s${from}${sign}s${to}` : [])).join(' '),
    )
    const walk = createWalk(plan)
    const ended: [string, JobStatus][] = []
    const running: Step[] = []
    while (!walk.isOver()) {
      for (const step of walk.ready().slice()) {
        const statuses = new Map(ended)
        for (const { from, when } of plan.edges.filter((edge) => edge.to === step.id)) {
          expect({ success: ['success'], failure: ['failed'], always: ['success', 'failed'] }[when]).toContain(
            statuses.get(from),
          )
        }
        walk.start(step)
        running.push(step)
      }
      const [step] = running.splice(dice.pop()! % running.length, 1) as [Step]
      const status = dice.pop()! % 4 === 0 ? 'failed' : 'success'
      ended.push([step.id, status], ...walk.end(step, status).map(({ id }): [string, JobStatus] => [id, 'skipped']))
    }
    expect(ended.map(([id]) => id).sort()).toEqual(plan.steps.map((step) => step.id))
  })
  await fc.assert(property, { seed: 2, numRuns: 300 })
})
