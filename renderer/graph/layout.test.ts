import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { chain, type Edge, newStep, type Step } from '../../shared/plan.ts'
import { boxSize } from './geometry.ts'
import { layOut } from './layout.ts'
import { outline } from './outline.ts'
import { criticalPath, type Dag, lineage, matchingSteps } from './relations.ts'

const asIs = { closedFolds: new Set<string>(), hideNoops: false }
const step = (id: string, fields: Partial<Step> = {}) => newStep({ id, title: id, type: 'ansible', ...fields })
const edge = (from: string, to: string, when: Edge['when'] = 'success') => ({ from, to, when })
const names = (edges: Edge[]) => edges.map(({ from, to, when }) => `${from} ${to} ${when}`.replaceAll('step:', ''))

const dags = fc
  .array(
    fc.record({
      noop: fc.boolean(),
      fold: fc.constantFrom('x', 'y', 'z', null),
      parents: fc.uniqueArray(fc.nat(14), { maxLength: 4 }),
    }),
    { maxLength: 15 },
  )
  .map((nodes): Dag => ({
    steps: nodes.map(({ noop, fold }, index) => step(`s${index}`, { type: noop ? 'noop' : 'ansible', fold })),
    edges: nodes.flatMap(({ parents }, index) =>
      parents.filter((parent) => parent < index).map((parent) => edge(`s${parent}`, `s${index}`)),
    ),
  }))

function overlaps(boxes: { x: number; y: number }[]) {
  return boxes.some((box, index) =>
    boxes
      .slice(0, index)
      .some(({ x, y }) => Math.abs(box.x - x) < boxSize.width && Math.abs(box.y - y) < boxSize.height),
  )
}

test('an implied edge is dropped, unless it is of another kind', () => {
  const steps = [step('a'), step('b'), step('c')]
  expect(names(outline({ steps, edges: [...chain(steps), edge('a', 'c')] }, asIs).edges)).toEqual([
    'a b success',
    'b c success',
  ])
  expect(names(outline({ steps, edges: [...chain(steps), edge('a', 'c', 'failure')] }, asIs).edges)).toContain(
    'a c failure',
  )
})

test('hiding noops and implied edges never changes which steps wait for which', async () => {
  await fc.assert(
    fc.property(dags, (dag) => {
      const { boxes, edges } = outline(dag, { ...asIs, hideNoops: true })
      const working = dag.steps.filter(({ type }) => type !== 'noop').map(({ id }) => id)
      expect(boxes.flatMap((box) => box.stepIds).sort()).toEqual(working.toSorted())
      for (const id of working) {
        const drawn = lineage(edges, `step:${id}`)
        const planned = lineage(dag.edges, id)
        expect(working.filter((other) => drawn.has(`step:${other}`))).toEqual(
          working.filter((other) => planned.has(other)),
        )
      }
    }),
  )
})

test('folds that wait for each other keep both edges', () => {
  const steps = [
    step('a1', { fold: 'a' }),
    step('a2', { fold: 'a' }),
    step('b1', { fold: 'b' }),
    step('a3', { fold: 'a' }),
  ]
  const { edges, returns } = outline({ steps, edges: chain(steps) }, { ...asIs, closedFolds: new Set(['a', 'b']) })
  expect([names(edges), names(returns)]).toEqual([['fold:b fold:a success'], ['fold:a fold:b success']])
})

test('no boxes overlap, whatever is folded', async () => {
  await fc.assert(
    fc.property(dags, fc.subarray(['x', 'y', 'z']), fc.boolean(), (dag, folds, hideNoops) => {
      const { boxes, edges } = layOut(outline(dag, { closedFolds: new Set(folds), hideNoops }), 4)
      expect(overlaps(boxes)).toBe(false)
      expect(edges.map(({ path }) => path).join()).not.toContain('NaN')
    }),
  )
})

test('a chain wraps to the width of the view', () => {
  const steps = ['a', 'b', 'c', 'd', 'e'].map((id) => step(id))
  const { boxes } = layOut(outline({ steps, edges: chain(steps) }, asIs), 3)
  expect(
    [...Map.groupBy(boxes, (box) => box.y).values()].map((row) => row.flatMap((box) => box.stepIds).join('')),
  ).toEqual(['abc', 'de'])
})

test('2,000 steps are laid out with every edge pointing onward', () => {
  const steps = Array.from({ length: 2000 }, (_, index) => step(`s${index}`))
  const edges = steps.flatMap(({ id }, index) =>
    [37, 50, 91].flatMap((back) => (index >= back ? edge(`s${index - back}`, id) : [])),
  )
  const layout = layOut(outline({ steps, edges }, asIs), 4)
  const lefts = new Map(layout.boxes.map((box) => [box.id, box.x]))
  expect(lefts.size).toBe(2000)
  expect(overlaps(layout.boxes)).toBe(false)
  expect(layout.edges.every(({ from, to }) => lefts.get(from)! < lefts.get(to)!)).toBe(true)
})

test('the critical path is the heaviest chain, not the longest', () => {
  const weights: Record<string, number> = { a: 1, b: 1, c: 1, slow: 5, end: 1 }
  const edges = [edge('a', 'b'), edge('b', 'c'), edge('c', 'end'), edge('a', 'slow'), edge('slow', 'end')]
  const path = criticalPath({ steps: Object.keys(weights).map((id) => step(id)), edges }, ({ id }) => weights[id]!)
  expect(path).toEqual(new Set(['a', 'slow', 'end']))
})

test('a search matches every word against title, fold and hosts', () => {
  const steps = [step('Install', { fold: 'hdfs', hosts: ['db1'] }), step('Install again', { fold: 'hdfs' })]
  expect(matchingSteps(steps, 'HDFS db1 inst').map(({ id }) => id)).toEqual(['Install'])
})
