import type { Bucket, Plan, Step } from '../../shared/plan.ts'
import type { JobStatus, RunStatus } from '../../shared/status.ts'
import type { Target } from '../../shared/target.ts'
import type { PluginJob } from '../adcm-plugins/plugin.ts'
import type { JobHost, PlaybookJob } from '../ansible/playbook-job.ts'
import type { RunRow } from '../store/schema/runs.ts'
import type { Store } from '../store/store.ts'
import type { RebootOrder } from './reboot/order.ts'

export interface Planned<State> {
  plan: Plan
  /** What the kind needs to carry the plan out, as JSON. It is stored sealed, and never shown. */
  state: State
  /** The object whose page lists the run. */
  objectId: number | null
  /** Instance groups chosen at launch. Like the routed ones, they need the operator's permission to use them. */
  chosenGroups?: string[]
  /** The run stays queued while an earlier run holds one of these. A duplicate is given by its original's id. */
  machines?: JobHost[]
}

export type NamedStep = Pick<Step, 'title' | 'fold'>

/** The run that a launch resumes. */
export interface Earlier<State> {
  run: RunRow
  plan: Plan
  /** As that run left it. */
  state: State
  /** For each of these steps, whether it is kept or skipped, and so will not run. */
  areSettled: (steps: readonly NamedStep[]) => boolean[]
}

export interface ActiveRun<State> {
  store: Store
  id: number
  plan: Plan
  readonly state: State
  /** Stores a new state, inside the caller's transaction if there is one. */
  saveState: (state: State) => void
}

export interface ActiveJob {
  id: number
  /** Owner-only, and removed when the job ends: the place for files that hold secrets. */
  privateDir: string
  /** The part of the step that this job does, if the step has buckets. */
  bucket?: Bucket
}

/** What a step turns out to be at the moment it starts. */
export type Work =
  /** The lines of `preface` open the log. With `adcm`, the playbook may call ADCM's plugins. */
  | { type: 'ansible'; adcm?: PluginJob; job: PlaybookJob; preface?: string[] }
  /** `apply` runs in one transaction and returns the lines of the log. A `Refusal` fails the job. */
  | { type: 'internal'; apply: () => string[] }
  | { type: 'python'; script: string; cwd: string; env: Record<string, string>; secrets: string[] }
  | { type: 'reboot'; order: RebootOrder; preface?: string[] }
  | { type: 'sleep'; seconds: number }
  /** A run of its own, which both operators must be allowed to launch. */
  | { type: 'run'; target: Target; launcherId: number | null; ownerId: number | null }
  | { type: 'noop' }

/** All that differs between kinds of run. The scheduler is handed these, and knows none of them by name. */
export interface RunKind<Request, State> {
  /** Changes nothing. Throws a `Refusal` if the request cannot be launched. A resume also plans every step. */
  plan: (store: Store, request: Request, earlier?: Earlier<State>) => Planned<State> | Promise<Planned<State>>
  /** Inside the transaction that creates the run: the place to take locks. A `Refusal` leaves no run. */
  started?: (run: ActiveRun<State>) => void
  /** In place of `Planned.machines`, for runs that may gain hosts on their way. It is asked again before each step. */
  machines?: (run: ActiveRun<State>) => JobHost[]
  /** Locks decide which of its runs in one cluster may overlap, so those do not wait for each other's machines. */
  locksWithinCluster?: boolean
  /** Called as each step but a noop starts, since an earlier step may have changed its hosts and inventory. */
  prepare: (run: ActiveRun<State>, step: Step, job: ActiveJob) => Work | Promise<Work>
  /** Inside the transaction that records the end of a step that started. */
  stepEnded?: (run: ActiveRun<State>, step: Step, status: JobStatus) => void
  /** Inside the transaction that records the run's end, also for a run found cut off. Returns notes for the operator. */
  ended?: (run: ActiveRun<State>, status: RunStatus, failedStep: Step | undefined) => string[]
}

/** By the `kind` of their requests. A kind is only ever given its own request and state. */
// oxlint-disable-next-line typescript/no-explicit-any
export type RunKinds = Record<string, RunKind<any, any>>
