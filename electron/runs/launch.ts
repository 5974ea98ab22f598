import { createHash } from 'node:crypto'
import { checkOf } from '../../shared/check.ts'
import { instanceGroupsOf, type Plan } from '../../shared/plan.ts'
import { Refusal } from '../../shared/problem.ts'
import { audit } from '../access/audit.ts'
import { requireUse } from '../access/authorise.ts'
import type { JobHost } from '../ansible/playbook-job.ts'
import { requireInstanceGroups } from '../ansible/remote/instance-groups.ts'
import { routePlan } from '../planning/placement/route-plan.ts'
import type { Planned, RunKinds } from '../planning/run-kind.ts'
import { runDocuments, runs } from '../store/schema/runs.ts'
import type { Store } from '../store/store.ts'
import { describeReach } from './reach.ts'
import { withoutAskedPasswords } from './asked-passwords.ts'
import { isResume, readResume } from './resume/plan-resume.ts'
import { recordResume } from './resume/record-resume.ts'
import { openRun, type StoredRun } from './stored-run.ts'
import { createWalk, type Walk } from './walk.ts'

export interface RunRequest {
  kind: string
}

export interface PlanChoices {
  /** The operator allows steps to be split among instance groups. */
  split?: boolean
  /** The whole plan runs in check and diff mode. */
  check?: boolean
}

export interface LaunchOptions extends PlanChoices {
  operator: string | null
  /** For a workflow's node: the workflow's owner, who must be allowed to launch it too. */
  owner?: string | null
  /** Of the preview that the operator agreed to. */
  fingerprint?: string
}

export interface Proposal extends Planned<unknown> {
  request: RunRequest
  kind: RunKinds[string]
  fingerprint: string
  reach: string
  walk: Walk
}

export interface Launched {
  run: StoredRun
  walk: Walk
  machines: JobHost[]
}

function fingerprintOf(plan: Plan): string {
  return createHash('sha256').update(JSON.stringify(plan)).digest('hex')
}

export function kindNamed(kinds: RunKinds, name: string): RunKinds[string] {
  const kind = kinds[name]
  if (!kind) throw new Refusal('invalid', `There is no kind of run named ${name}.`)
  return kind
}

/** Changes nothing. */
export async function propose(
  store: Store,
  kinds: RunKinds,
  given: RunRequest,
  { split = false, check = false }: PlanChoices = {},
): Promise<Proposal> {
  const resume = isResume(given) ? readResume(store, given) : undefined
  const request = resume?.request ?? given
  const kind = kindNamed(kinds, request.kind)
  const planned = await kind.plan(store, request, resume?.earlier)
  const routed = routePlan(store, resume?.carryOver(planned.plan) ?? planned.plan, split || Boolean(resume?.split))
  const isCheck = check || routed.check === true
  const plan = isCheck ? checkOf(routed) : routed
  const reach = describeReach(store, routed, isCheck)
  requireInstanceGroups(store, instanceGroupsOf(plan))
  return { ...planned, plan, reach, request, kind, fingerprint: fingerprintOf(plan), walk: createWalk(plan) }
}

function routedGroups({ steps }: Plan): string[] {
  return steps.flatMap(({ buckets }) =>
    buckets.flatMap(({ value, instanceGroups }) => (value === null ? [] : instanceGroups)),
  )
}

/** The only way that a run comes to exist, whoever asks for it. */
export function launch(
  store: Store,
  proposal: Proposal,
  { operator, owner = operator, fingerprint }: LaunchOptions,
): Launched {
  const { plan, request, kind, objectId, state, walk, machines = [] } = proposal
  const groups = [...routedGroups(plan), ...(proposal.chosenGroups ?? [])]
  for (const name of new Set([operator, owner])) requireUse(store, name, groups)
  if (fingerprint !== undefined && fingerprint !== proposal.fingerprint) {
    throw new Refusal('conflict', 'The plan has changed since it was previewed. Look at the new plan and launch again.')
  }
  return store.transaction(() => {
    const { id } = store.db
      .insert(runs)
      .values({
        kind: request.kind,
        title: plan.title,
        check: plan.check,
        status: 'queued',
        clusterId: plan.clusterId,
        objectId,
        operator,
        createdAt: Date.now(),
        stepCount: plan.steps.length,
      })
      .returning({ id: runs.id })
      .get()
    store.db
      .insert(runDocuments)
      .values({
        runId: id,
        plan,
        machines,
        request: store.seal(withoutAskedPasswords(request)),
        state: store.seal(state ?? null),
      })
      .run()
    const run = openRun(store, id, plan, kind)
    recordResume(run, operator)
    run.kind.started?.(run)
    audit(store, { operator, action: 'runs.launch', subject: `run ${id}: ${plan.title}` })
    return { run, walk, machines }
  })
}
