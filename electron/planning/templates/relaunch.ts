import { and, eq } from 'drizzle-orm'
import { Refusal } from '../../../shared/problem.ts'
import { fieldLabels, TEMPLATE_RUN_KINDS, type RelaunchRequest } from '../../../shared/template.ts'
import { listed } from '../../../shared/words.ts'
import type { Inventory } from '../../formats/inventory/model.ts'
import { runDocuments, runs } from '../../store/schema/runs.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import type { Planned } from '../run-kind.ts'
import { bucketShares, undivided, type Division } from './division.ts'
import { launchSettings, type LaunchSettings } from './launch-settings.ts'
import { divideLaunch, planDivision } from './plan-template.ts'
import type { TemplateState } from './state.ts'

function stateOf(store: Store, runId: number): TemplateState & { check: boolean } {
  const row = store.db
    .select({ state: runDocuments.state, check: runs.check })
    .from(runDocuments)
    .innerJoin(runs, eq(runs.id, runDocuments.runId))
    .where(and(eq(runs.id, runId), isAmong(runs.kind, TEMPLATE_RUN_KINDS)))
    .get()
  if (!row) throw new Refusal('not-found', `Run ${runId} is not the run of a template.`)
  return { ...store.unseal<TemplateState>(row.state), check: row.check }
}

/** A bucket keeps its variable and value, whatever the template says now. A slice keeps its hosts. */
function sameShare(earlier: Division, stepId: string, inventory: Inventory): Division {
  const share = earlier.shares.find(({ id }) => id === stepId)
  if (!share) {
    const steps = listed(earlier.shares.map(({ id }) => id))
    throw new Refusal('not-found', `The run has no step ${stepId}. Choose from ${steps}.`)
  }
  const enabled = new Set(inventory.hosts.map(({ name }) => name))
  const hosts =
    earlier.by === 'routing'
      ? (bucketShares(inventory, earlier.variable).find(({ id }) => id === stepId)?.hosts ?? [])
      : share.hosts.filter((host) => enabled.has(host))
  if (hosts.length === 0) throw new Refusal('conflict', `${share.title} has no enabled host any more.`)
  return { ...earlier, shares: [{ ...share, hosts }] }
}

function refuseIfUnlike(earlier: Division, now: Division): void {
  const anew = 'Launch the template anew instead.'
  if (earlier.by === 'routing' && (now.by !== 'routing' || now.shares.length < 2))
    throw new Refusal('conflict', `The template no longer routes these hosts into several buckets. ${anew}`)
  if (earlier.by === 'slices' && (now.by !== 'slices' || now.shares.length !== earlier.shares.length))
    throw new Refusal('conflict', `The template no longer makes ${earlier.shares.length} slices. ${anew}`)
}

function planAgain(store: Store, request: RelaunchRequest, state: TemplateState): Planned<TemplateState> {
  const earlier = state.division
  const settings = sameSettings(store, state)
  const stepId = request.stepId ?? (earlier.shares.length === 1 ? earlier.shares[0]!.id : undefined)
  if (earlier.by !== 'nothing' && stepId !== undefined)
    return planDivision(store, settings, sameShare(earlier, stepId, settings.inventory), request.vaultPasswords)
  const division = divideLaunch(settings)
  refuseIfUnlike(earlier, division)
  return planDivision(store, settings, division, request.vaultPasswords)
}

function sameSettings(store: Store, { input, clusterId }: TemplateState): LaunchSettings {
  const settings = launchSettings(store, input, clusterId)
  // Dropping a limit or check mode silently would do more than the first run did.
  if (settings.ignored.length > 0) {
    const fields = listed(settings.ignored.map((field) => fieldLabels[field]))
    throw new Refusal('conflict', `The template no longer asks for what this run was given: ${fields}. Launch it anew.`)
  }
  return settings
}

/** Dividing anew could move a host that is not done into a bucket or slice that is kept. */
export function planResumed(
  store: Store,
  state: TemplateState,
  { vaultPasswords }: Pick<RelaunchRequest, 'vaultPasswords'>,
): Planned<TemplateState> {
  const settings = sameSettings(store, state)
  const { division } = state
  if (division.by === 'nothing') return planDivision(store, settings, undivided(settings.inventory), vaultPasswords)
  const enabled = new Set(settings.inventory.hosts.map(({ name }) => name))
  const shares = division.shares.map((share) => ({ ...share, hosts: share.hosts.filter((host) => enabled.has(host)) }))
  return planDivision(store, settings, { ...division, shares }, vaultPasswords)
}

/** A check is repeated as a check. */
export function planRelaunch(store: Store, request: RelaunchRequest): Planned<TemplateState> {
  const earlier = stateOf(store, request.runId)
  const planned = planAgain(store, request, earlier)
  return { ...planned, plan: { ...planned.plan, check: earlier.check } }
}
