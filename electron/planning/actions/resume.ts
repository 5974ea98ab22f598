import { and, eq, gt } from 'drizzle-orm'
import { Refusal, refuseIfAny } from '../../../shared/problem.ts'
import type { StateChange } from '../../bundles/adcm/model.ts'
import { rolledBack } from '../../store/rolled-back.ts'
import { runs } from '../../store/schema/runs.ts'
import type { Store } from '../../store/store.ts'
import { sizeOf, uncommitted } from '../../topology/mapping-delta.ts'
import { deltaViolations } from '../../topology/mapping.ts'
import { changeState, getObject, type TopologyObject } from '../../topology/objects.ts'
import type { Earlier } from '../run-kind.ts'
import { consoleUuid } from './extra-vars.ts'
import type { Offer } from './offers.ts'
import { readScope } from './scope.ts'
import type { ActionState } from './state.ts'

function standingOf({ state, multiState, prototype }: TopologyObject): string {
  return `the state ${[state, ...multiState.toSorted()].join(', ')} at version ${prototype!.version}`
}

/** How a run that did not succeed leaves its owner, and what takes its `on_fail` back. */
export function partingOf(before: TopologyObject, after: TopologyObject): ActionState['parting'] {
  const [had, has] = [new Set(before.multiState), new Set(after.multiState)]
  const undo: StateChange = { state: before.state, set: [...had.difference(has)], unset: [...has.difference(had)] }
  return { standing: standingOf(after), undo }
}

/** The run has passed the action's conditions on state once, and may itself have left a state that hides it. */
export function unmasked(offer: Offer): Offer {
  const open = { available: 'any' as const, unavailable: [] }
  return { ...offer, action: { ...offer.action, masking: { state: open, multiState: open } } }
}

function refuseIfMovedOn(store: Store, { run, state }: Earlier<ActionState>): void {
  const owner = getObject(store, state.ownerId)
  const again = and(
    eq(runs.objectId, run.objectId!),
    eq(runs.title, run.title),
    eq(runs.status, 'success'),
    eq(runs.check, false),
  )
  const later = store.db
    .select({ id: runs.id })
    .from(runs)
    .where(and(gt(runs.id, run.id), again))
    .get()
  if (later) throw new Refusal('conflict', `Run ${run.id} cannot be resumed: run ${later.id} has since done its work.`)
  if (standingOf(owner) === state.parting?.standing) return
  throw new Refusal(
    'conflict',
    `Run ${run.id} cannot be resumed: ${owner.name} has since moved on, to ${standingOf(owner)}.`,
  )
}

/** The mapping may have been edited since, and the end of an action with `hc_acl` commits its delta unchecked. */
function refuseIfDeltaUnfit(store: Store, { ownerId, action, delta }: ActionState): void {
  const scope = readScope(store, ownerId)
  if (scope.side === 'provider' || action.mappingRules.length === 0) return
  const pending = uncommitted(scope.topology, delta)
  if (sizeOf(pending) === 0) return
  refuseIfAny(
    deltaViolations(scope.topology, pending).map(({ message }) => ({ message })),
    "The run's change to the mapping no longer fits the cluster.",
  )
}

/** Lets templates and rehearsed scripts see the owner as the resumed run will: as it was before `on_fail`. */
export function asIfResumed<T>(store: Store, earlier: Earlier<ActionState>, work: () => T): T {
  if (earlier.state.deletedOwner)
    throw new Refusal('conflict', `Run ${earlier.run.id} deleted its object, so it cannot be resumed.`)
  refuseIfMovedOn(store, earlier)
  refuseIfDeltaUnfit(store, earlier.state)
  // Its first use stores it, which must not be undone with the rest.
  consoleUuid(store)
  return rolledBack(store, () => {
    changeState(store, earlier.state.ownerId, earlier.state.parting!.undo)
    return work()
  })
}

/** As a resumed run starts. */
export function takeBackFailure(store: Store, { ownerId, parting }: ActionState): void {
  if (!parting) return
  const owner = getObject(store, ownerId)
  if (standingOf(owner) !== parting.standing) throw new Refusal('conflict', `${owner.name} has just changed its state.`)
  changeState(store, ownerId, parting.undo)
}
