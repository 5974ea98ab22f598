import { and, eq } from 'drizzle-orm'
import type { Step } from '../../../shared/plan.ts'
import { hasFailed } from '../../../shared/status.ts'
import type { PlaybookOutcome } from '../../ansible/verdict.ts'
import { finishedHosts } from '../../store/schema/finished-hosts.ts'
import { reboots } from '../../store/schema/reboots.ts'
import { jobs } from '../../store/schema/runs.ts'
import type { Store } from '../../store/store.ts'
import type { Execution } from '../executors.ts'

export function recordFinishedHosts(
  { run, step, bucket }: Pick<Execution, 'run' | 'step' | 'bucket'>,
  { status, finished = [] }: PlaybookOutcome,
): void {
  if (step.type !== 'ansible' || status === 'cancelled') return
  const jobSucceeded = !hasFailed(status)
  const ofBucket = bucket && step.buckets.length > 1 ? bucket.hosts : []
  const hosts = jobSucceeded ? ofBucket : finished
  if (hosts.length === 0) return
  run.store.db.insert(finishedHosts).values({ runId: run.id, stepId: step.id, hosts, jobSucceeded }).run()
}

function rebootedHosts(store: Store, runId: number): { stepId: string; hosts: string[] }[] {
  return store.db
    .select({ stepId: jobs.stepId, host: reboots.host })
    .from(reboots)
    .innerJoin(jobs, eq(jobs.id, reboots.jobId))
    .where(and(eq(jobs.runId, runId), eq(reboots.phase, 'back')))
    .all()
    .map(({ stepId, host }) => ({ stepId, hosts: [host] }))
}

/** By step id. Rebooted hosts, and those of a job that succeeded, always count; those of a failed one only on request. */
export function readFinishedHosts(store: Store, runId: number, ofFailedJobs: boolean): Map<string, string[]> {
  const rows = store.db.select().from(finishedHosts).where(eq(finishedHosts.runId, runId)).all()
  const counted = rows.filter(({ jobSucceeded }) => jobSucceeded || ofFailedJobs)
  const byStep = Map.groupBy([...counted, ...rebootedHosts(store, runId)], ({ stepId }) => stepId)
  return new Map([...byStep].map(([stepId, parts]) => [stepId, parts.flatMap(({ hosts }) => hosts)]))
}

/** A job's limit, less the hosts that finished its step in an earlier run. */
export function withoutSpared({ spared }: Step, limit: string[] | undefined): string[] | undefined {
  if (!spared || limit?.length === 0) return limit
  return [...(limit ?? ['all', 'localhost']), ...spared.map((name) => `!${name}`)]
}
