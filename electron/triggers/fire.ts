import { explainFailure, Refusal, toResult, type Result } from '../../shared/problem.ts'
import type { Target } from '../../shared/target.ts'
import { audit } from '../access/audit.ts'
import { requireOwner } from '../access/owners.ts'
import type { Launcher } from '../runs/child-run.ts'
import type { TriggerRow } from '../store/schema/triggers.ts'
import type { Store } from '../store/store.ts'
import { lastLaunch, recordFiring } from './firings.ts'
import { findTrigger } from './stored.ts'

export interface Engine {
  store: Store
  runner: Launcher
  now: () => number
}

/** What one firing launches, and what a repeat of it is known by. */
export type Shot = Target & { key?: string }

export function refuseIfUnderWay({ store, runner }: Engine, trigger: TriggerRow, key?: string): void {
  const runId = lastLaunch(store, trigger.id, key)?.runId
  if (runId && runner.runIds().includes(runId))
    throw new Refusal('conflict', `Run ${runId}, from the time before, is still under way.`)
}

/** Launches as the trigger's owner, and records the run or the refusal. `aim` may refuse too. */
export async function fire(
  { store, runner, now }: Engine,
  trigger: TriggerRow,
  aim: (saved: Target) => Shot | Promise<Shot>,
): Promise<Result<{ runId: number }>> {
  let operator: string | null = null
  const result = await toResult(async () => {
    const { request, split, key } = await aim(store.unseal<Target>(trigger.target))
    operator = requireOwner(store, trigger)
    return { key, runId: await runner.launch(request, { operator, split }) }
  })
  const reason = result.ok ? null : explainFailure(result.error)
  audit(store, { operator, action: 'triggers.fire', subject: `${trigger.cause.kind} ${trigger.name}` }, reason)
  const firing = result.ok ? { outcome: 'launched' as const, ...result.value } : { outcome: 'skipped' as const, reason }
  if (findTrigger(store, trigger.id)) recordFiring(store, { triggerId: trigger.id, at: now(), ...firing })
  return result
}
