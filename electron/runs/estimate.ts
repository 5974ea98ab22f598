import { and, desc, eq, isNotNull, lt, sql } from 'drizzle-orm'
import type { Plan } from '../../shared/plan.ts'
import type { Run, StepProgress } from '../../shared/run.ts'
import { hasEnded } from '../../shared/status.ts'
import { runs, runSteps } from '../store/schema/runs.ts'
import { isAmong } from '../store/sets.ts'
import type { Store } from '../store/store.ts'

const RUNS_CONSULTED = 10

function median(samples: number[]): number {
  return samples.toSorted((left, right) => left - right)[samples.length >> 1]!
}

/** How long each step took, in milliseconds, in the latest runs of this kind on this cluster; namesakes come first. */
export function usualDurations(store: Store, { id, kind, clusterId, title }: Run): Map<string, number> {
  const earlier = store.db
    .select({ id: runs.id, title: runs.title })
    .from(runs)
    .where(and(sql`${runs.clusterId} is ${clusterId}`, eq(runs.kind, kind), eq(runs.check, false), lt(runs.id, id)))
    .orderBy(desc(eq(runs.title, title)), desc(runs.id))
    .limit(RUNS_CONSULTED)
    .all()
  const namesakes = new Set(earlier.filter((run) => run.title === title).map((run) => run.id))
  const steps = store.db
    .select()
    .from(runSteps)
    .where(
      and(
        isAmong(
          runSteps.runId,
          earlier.map((run) => run.id),
        ),
        eq(runSteps.status, 'success'),
        isNotNull(runSteps.startedAt),
      ),
    )
    .all()
  return new Map(
    [...Map.groupBy(steps, ({ stepId }) => stepId)].map(([stepId, all]) => {
      const alike = all.filter(({ runId }) => namesakes.has(runId))
      return [stepId, median((alike.length > 0 ? alike : all).map(({ startedAt, endedAt }) => endedAt! - startedAt!))]
    }),
  )
}

/** When the longest path through what is left should end. Null unless at least half of it has been timed before. */
export function expectedEnd(
  plan: Plan,
  progress: readonly StepProgress[],
  usual: ReadonlyMap<string, number>,
  now: number,
): number | null {
  const progressOf = new Map(progress.map((step) => [step.stepId, step]))
  const left = plan.steps.filter(({ id, type }) => type !== 'noop' && !hasEnded(progressOf.get(id)?.status ?? 'queued'))
  const known = left.flatMap(({ id }) => usual.get(id) ?? [])
  if (known.length === 0 || known.length * 2 < left.length) return null
  const typical = median(known)
  const durations = new Map(left.map(({ id }) => [id, usual.get(id) ?? typical]))
  const edgesInto = Map.groupBy(plan.edges, ({ to }) => to)
  const ends = new Map<string, number>()
  for (const { id } of plan.steps) {
    const turn = (edgesInto.get(id) ?? []).reduce((latest, { from }) => Math.max(latest, ends.get(from) ?? now), now)
    ends.set(id, Math.max(now, (progressOf.get(id)?.startedAt ?? turn) + (durations.get(id) ?? 0)))
  }
  return ends.values().reduce((latest, end) => Math.max(latest, end), now)
}
