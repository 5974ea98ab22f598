import { and, desc, eq, inArray } from 'drizzle-orm'
import type { Plan } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import { hasEnded } from '../../../shared/status.ts'
import type { Selection } from '../../../shared/tdp.ts'
import { runDocuments, runs, runSteps, type RunRow } from '../../store/schema/runs.ts'
import type { Store } from '../../store/store.ts'
import type { TdpCluster } from '../../topology/tdp/clusters.ts'
import { staleRows } from '../../topology/tdp-status/status.ts'
import type { Earlier } from '../run-kind.ts'
import { planReconfigure } from './reconfigure-plan.ts'
import { planResume } from './resume-plan.ts'
import type { PlannedRows } from './rows.ts'
import type { OperationsState } from './state.ts'
import { planWritten } from './written-plan.ts'

export interface ClusterRows extends PlannedRows {
  title: string
  asWritten: boolean
  resumes?: Plan['resumes']
}

/** The cluster's run of operations with that id, or its latest. */
function findOperationsRun(store: Store, clusterId: number, runId?: number): RunRow | undefined {
  return store.db
    .select()
    .from(runs)
    .where(
      and(
        eq(runs.clusterId, clusterId),
        eq(runs.kind, 'operations'),
        eq(runs.check, false),
        runId === undefined ? undefined : eq(runs.id, runId),
      ),
    )
    .orderBy(desc(runs.id))
    .limit(1)
    .get()
}

function resumedRows(store: Store, { id, name, catalogue }: TdpCluster, runId: number | undefined): ClusterRows {
  const run = findOperationsRun(store, id, runId)
  if (!run) throw new Refusal('not-found', `${name} has no run ${runId ?? 'to resume'}.`)
  if (!hasEnded(run.status)) throw new Refusal('conflict', `Run ${run.id} has not ended yet.`)
  if (run.status === 'success') throw new Refusal('invalid', `Run ${run.id} succeeded, so there is nothing to resume.`)
  const document = store.db.select().from(runDocuments).where(eq(runDocuments.runId, run.id)).get()!
  const { steps, asWritten } = store.unseal<OperationsState>(document.state)
  const done = store.db
    .select({ stepId: runSteps.stepId })
    .from(runSteps)
    .where(and(eq(runSteps.runId, run.id), inArray(runSteps.status, ['success', 'no-hosts'])))
    .all()
  const succeeded = new Set([
    ...done.map(({ stepId }) => stepId),
    ...document.plan.steps.flatMap((step) => (step.settled ? step.id : [])),
  ])
  // The tasks of plugins are steps too, but no rows.
  const earlier = document.plan.steps.flatMap((step) =>
    (steps[step.id]?.stage ?? []).map((row) => ({ row, succeeded: succeeded.has(step.id) })),
  )
  return {
    ...planResume(catalogue, earlier),
    title: `Resume run ${run.id}`,
    asWritten,
    resumes: { runId: run.id, differences: [] },
  }
}

/** All the rows of an earlier run, as its selection may give others by now: what is stale changes as it runs. */
export function sameRows({ catalogue }: TdpCluster, { plan, state }: Earlier<OperationsState>): ClusterRows {
  const rows = plan.steps.flatMap((step) => state.steps[step.id]?.stage ?? []).map((row) => ({ row, succeeded: false }))
  return { ...planResume(catalogue, rows), title: plan.title, asWritten: state.asWritten }
}

function titleOf(selection: Exclude<Selection, { type: 'resume' }>): string {
  const some = (names: string[]): string => names[0] + (names.length > 1 ? ` and ${names.length - 1} more` : '')
  if (selection.type === 'reconfigure') return 'Apply changes'
  if (selection.type === 'text') return 'Custom plan'
  if (selection.type === 'ops') return `Run ${some(selection.operations)}`
  const { restart, stop, sources = [], targets = [], filter } = selection
  const range = sources.length > 0 ? ` from ${some(sources)}` : targets.length > 0 ? ` up to ${some(targets)}` : ''
  return `${restart ? 'Restart' : stop ? 'Stop' : 'Deploy'}${range}${filter ? ` (${filter})` : ''}`
}

/** The rows that tdp-lib would plan for a stored cluster. */
export function clusterRows(store: Store, cluster: TdpCluster, selection: Selection): ClusterRows {
  if (selection.type === 'resume') return resumedRows(store, cluster, selection.runId)
  const planned =
    selection.type === 'reconfigure'
      ? planReconfigure(cluster.catalogue, staleRows(store, cluster), selection.rollingInterval)
      : { rows: planWritten(cluster.catalogue, selection), warnings: [] }
  const rows = planned.rows.slice(0, selection.type === 'reconfigure' ? selection.first : undefined)
  return {
    ...planned,
    rows,
    title: titleOf(selection),
    asWritten: selection.type === 'ops' || selection.type === 'text',
  }
}
