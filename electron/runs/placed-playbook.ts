import type { PlaybookJob } from '../ansible/playbook-job.ts'
import type { PlaybookSinks } from '../ansible/playbook-output.ts'
import { runPlaybook } from '../ansible/run-playbook.ts'
import type { PlaybookOutcome } from '../ansible/verdict.ts'
import { placeNewcomers } from '../planning/placement/route-plan.ts'
import type { Execution } from './executors.ts'
import { createHostRecorder } from './hosts/host-recorder.ts'
import { withQuestions } from './questions.ts'
import { recordFinishedHosts, withoutSpared } from './resume/finished-hosts.ts'

/** The job keeps its whole inventory, and its plays on localhost. */
function limitTo(hosts: readonly string[], job: PlaybookJob): string[] {
  const own = new Set(hosts)
  const others = job.hosts.map(({ name }) => name).filter((name) => !own.has(name))
  if (!job.limit) return others.includes('localhost') ? [...own] : [...own, 'localhost']
  return job.limit.length === 0 ? [] : [...job.limit, ...others.map((name) => `!${name}`)]
}

/** Runs a playbook where the job was placed, on the hosts of its bucket. It writes to the job's log, unless told otherwise. */
export async function runPlaced(
  job: PlaybookJob,
  execution: Execution,
  sinks: PlaybookSinks = { output: execution.log.write, event: execution.log.event },
): Promise<PlaybookOutcome> {
  const { run, step, bucket, seat, folder } = execution
  const newcomers = placeNewcomers(run.store, run.plan, step, job.hosts).get(bucket) ?? []
  const limit = bucket && step.buckets.length > 1 ? limitTo([...bucket.hosts, ...newcomers], job) : job.limit
  const remote = seat.node && { instanceGroup: seat.instanceGroup, node: seat.node }
  // What a check foresees has not happened to the hosts.
  const recorder = job.args?.includes('--check')
    ? undefined
    : createHostRecorder(run.store, { runId: run.id, jobId: execution.log.jobId }, job.hosts)
  const event: PlaybookSinks['event'] = (reported) => {
    recorder?.note(reported)
    sinks.event(reported)
  }
  const outcome = await withQuestions(execution, (ask, signal) =>
    runPlaybook(
      run.store,
      { ...job, limit: withoutSpared(step, limit) },
      {
        ...sinks,
        event,
        privateDir: folder.privateDir,
        mostForks: seat.forks,
        signal,
        ask,
        remote,
        started: folder.noteProcess,
      },
    ),
  ).finally(recorder?.finish)
  recordFinishedHosts({ run, step, bucket }, outcome)
  return outcome
}
