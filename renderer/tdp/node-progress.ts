import type { TdpOverview } from '../../shared/contract/tdp.ts'
import type { Step } from '../../shared/plan.ts'
import type { StepProgress } from '../../shared/run.ts'
import { hasEnded } from '../../shared/status.ts'
import { combinedStatus, statusOf, type Progress } from '../graph/progress.ts'

/** A run's steps, gathered on the graph nodes whose places they take. A node that the run leaves out counts as skipped. */
export function nodeProgress({ graph, operations }: TdpOverview, steps: Step[], reported: StepProgress[]): Progress {
  const nodes = new Map(operations.map(({ name, node }) => [name, node]))
  const byNode = Map.groupBy(steps, ({ id }) => nodes.get(id.replace(/ #\d+$/, '')))
  const progress = new Map(reported.map((step) => [step.stepId, step]))
  return new Map(
    graph.steps.map(({ id: stepId }) => {
      const ids = byNode.get(stepId)?.map(({ id }) => id) ?? []
      const status = ids.length === 0 ? 'skipped' : combinedStatus(ids.map((id) => statusOf(progress, id)))
      const started = ids.flatMap((id) => progress.get(id) ?? []).filter(({ startedAt }) => startedAt !== null)
      const startedAt = started[0]?.startedAt ?? null
      const endedAt = hasEnded(status) ? (started.at(-1)?.endedAt ?? null) : null
      return [stepId, { stepId, status, startedAt, endedAt, reason: null, waitingFor: null, jobs: [] }]
    }),
  )
}
