import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Step } from '../../../shared/plan.ts'
import { mergeCollections, placeCatalogue, type PlacedCatalogue } from '../../bundles/tdp/catalogue.ts'
import { reachable } from '../../bundles/tdp/dag.ts'
import { readInventory } from '../../formats/inventory/read.ts'
import { admit, partsOf } from '../../runs/capacity.ts'
import { createWalk } from '../../runs/walk.ts'
import { planDag } from './dag-plan.ts'
import { planResume } from './resume-plan.ts'
import { stagesOf } from './stages.ts'
import { edgesOf, stepsOf } from './steps.ts'

const HOSTS = ['h1', 'h2', 'h3', 'h4', 'h5']
const { inventory } = readInventory([HOSTS.join()])

const nodes = fc.array(
  fc.record({
    service: fc.constantFrom('hdfs', 'yarn', 'a', 'b', 'c'),
    action: fc.constantFrom('install', 'config', 'start', 'init'),
    hosts: fc.subarray(HOSTS, { maxLength: 2 }),
    delegates: fc.subarray(HOSTS, { maxLength: 1 }),
    after: fc.array(fc.nat(), { maxLength: 2 }),
  }),
  { minLength: 2, maxLength: 16, size: 'max' },
)
const selections = fc.record({
  type: fc.constant('dag' as const),
  restart: fc.boolean(),
  reverse: fc.boolean(),
  hosts: fc.oneof(fc.constant([]), fc.shuffledSubarray(HOSTS)),
  // Leaves nodes out, through which ancestors must still count.
  filter: fc.constantFrom('*', '*_p[0135]*'),
  rollingInterval: fc.option(fc.constant(1), { nil: undefined }),
})
const durations = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 })

function catalogueOf(outline: typeof nodes extends fc.Arbitrary<infer Nodes> ? Nodes : never): PlacedCatalogue {
  const names = outline.map(({ service, action }, index) => `${service}_p${index}_${action}`)
  const entries = outline.map(({ after }, index) => ({
    name: names[index]!,
    dependsOn: index === 0 ? [] : after.map((other) => names[other % index]!),
    flaggedNoop: false,
    file: '',
    line: 1,
  }))
  const playbooks = outline.flatMap(({ hosts }, index) =>
    hosts.length === 0
      ? []
      : [names[index]!, names[index]!.replace(/start$/, 'restart')].map((name) => ({
          name,
          patterns: [hosts],
          canLimit: true,
        })),
  )
  return placeCatalogue(
    mergeCollections([{ name: 'own', galaxyName: null, requiresAnsible: null, entries, playbooks }]),
    inventory,
  )
}

/** Drives the scheduler's walk and admission with a clock that jumps to the next end. */
function simulate(plan: Parameters<typeof createWalk>[0], lengths: number[], failing: Step | undefined) {
  const walk = createWalk(plan)
  const spans = new Map<Step, { start: number; end: number }>()
  const running = new Set<Step>()
  for (let now = 0; !walk.isOver();) {
    const demand = { ready: walk.ready().flatMap(partsOf), seats: [] }
    const [admission] = admit([demand], { jobs: 500, forks: 5000, forksPerJob: 5 }, new Map())
    for (const { step } of admission!.starts.map(({ part }) => part)) {
      walk.start(step)
      spans.set(step, { start: now, end: now + lengths[spans.size % lengths.length]! })
      running.add(step)
    }
    now = Math.min(...[...running].map((step) => spans.get(step)!.end))
    for (const step of [...running].filter((each) => spans.get(each)!.end === now)) {
      running.delete(step)
      walk.end(step, step === failing ? 'failed' : 'success')
    }
  }
  return spans
}

test('on random DAGs a step starts exactly when the earlier steps that conflict with it have ended', async () => {
  await fc.assert(
    fc.property(
      nodes,
      selections,
      durations,
      fc.option(fc.nat(), { freq: 2 }),
      (outline, selection, lengths, failAt) => {
        const catalogue = catalogueOf(outline)
        const stages = stagesOf(catalogue, planDag(catalogue, selection))
        const steps = stepsOf(catalogue, stages, HOSTS)
        fc.pre(steps.length > 0)
        const delegatedHosts = (name: string) => outline[Number(/_p(\d+)/.exec(name)?.[1])]?.delegates ?? []
        const edges = edgesOf(catalogue, stages, steps, { serial: false, delegatedHosts })
        const failing = failAt === null ? undefined : steps[failAt % steps.length]
        const spans = simulate({ title: '', clusterId: null, steps, edges, warnings: [] }, lengths, failing)

        function conflict(...pair: [number, number]): boolean {
          const [left, right] = pair.map((index) => catalogue.operations.get(stages[index]![0].operation))
          if (!left || !right || left === right) return true
          const [ours, theirs] = pair.map(
            (index) => new Set([...steps[index]!.hosts, ...delegatedHosts(stages[index]![0].operation)]),
          )
          return (
            [catalogue.dependencies, catalogue.dependents].some((links) =>
              reachable(links, [left.node!]).has(right.node!),
            ) ||
            !ours!.isDisjointFrom(theirs!) ||
            (left.service === right.service &&
              ![left, right].every(({ action }) => ['install', 'config'].includes(action)))
          )
        }
        const failure = failing ? spans.get(failing)!.end : Infinity
        for (const [index, step] of steps.entries()) {
          const awaited = steps.slice(0, index).filter((_, earlier) => conflict(earlier, index))
          const turn = Math.max(0, ...awaited.map((earlier) => spans.get(earlier)?.end ?? Infinity))
          expect(spans.get(step)?.start).toBe(turn < failure ? turn : undefined)
        }
        expect(steps.filter(({ id, hosts }) => id.includes('_restart') && hosts.length > 1)).toEqual([])

        if (!failing) return
        const earlier = stages.flatMap((stage, index) =>
          stage.map((row) => ({ row, succeeded: spans.has(steps[index]!) && steps[index] !== failing })),
        )
        expect(planResume(catalogue, earlier).rows).toEqual(
          earlier.filter(({ succeeded }) => !succeeded).map(({ row }) => row),
        )
      },
    ),
    { numRuns: 200 },
  )
})
