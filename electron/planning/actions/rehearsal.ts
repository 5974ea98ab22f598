import type { MappingDelta } from '../../../shared/model.ts'
import { describeProblem, Refusal } from '../../../shared/problem.ts'
import { listed } from '../../../shared/words.ts'
import type { Action, InternalScriptName, Script } from '../../bundles/adcm/model.ts'
import { runInternalScript } from '../../internal-scripts/index.ts'
import { previewOf, type ScriptOutcome } from '../../internal-scripts/script.ts'
import { rolledBack } from '../../store/rolled-back.ts'
import type { Store } from '../../store/store.ts'
import { getObject, type TopologyObject } from '../../topology/objects.ts'
import { describeReboot } from '../reboot/order.ts'
import { isReboot, scriptOrder } from '../reboot/reboot-script.ts'
import { changedGroups, inventoryGroups, type RunGroups } from './groups.ts'
import { readScope, type Scope } from './scope.ts'
import type { ScriptStep } from './script-steps.ts'

interface Progress {
  action: Action
  ownerId: number
  deletedOwner?: TopologyObject
  upgradeTo?: number
  delta: MappingDelta
}

/** What a step is expected to find and do. A host that an earlier step is yet to create has no lasting id. */
export interface Forecast extends ScriptStep {
  hosts: TopologyObject[]
  /** Those of a playbook's inventory, unless an earlier step is expected to fail. */
  groups?: Map<string, string[]>
  details: string[]
  warnings: string[]
}

export function applyScript(
  store: Store,
  { action, ownerId, deletedOwner, delta, upgradeTo }: Progress,
  { script, params }: Script,
): ScriptOutcome {
  return runInternalScript(script as InternalScriptName, {
    store,
    owner: deletedOwner ?? getObject(store, ownerId),
    action,
    params,
    delta,
    upgradeTo,
  })
}

function failureWarning({ displayName }: Script, { message, problems }: Refusal): string {
  return [`${displayName} is expected to fail:`, message, ...problems.map(describeProblem)].join(' ')
}

/**
 * Runs the internal scripts in order and undoes them, so that each step is forecast on the estate that the earlier
 * ones leave. What playbooks change is not foreseen, which is why a script that fails here is only a warning.
 * The steps that a resume has `settled` do not run.
 */
export function rehearse(
  store: Store,
  start: Progress & RunGroups,
  initial: Scope,
  steps: readonly ScriptStep[],
  settled: readonly boolean[] = [],
): Forecast[] {
  let progress = start
  let scope: Scope | undefined = initial
  let failed = false

  function tryScript(script: Script): Pick<Forecast, 'details' | 'warnings'> {
    try {
      const outcome = applyScript(store, progress, script)
      progress = { ...progress, delta: outcome.delta ?? progress.delta }
      scope = undefined
      const warnings = (outcome.warnings ?? []).map((warning) => `${script.displayName}: ${warning}`)
      return { details: [previewOf(outcome)], warnings }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      failed = true
      return { details: ['Expected to fail.'], warnings: [failureWarning(script, error)] }
    }
  }

  function foreseeReboot(script: Script): Pick<Forecast, 'hosts' | 'details' | 'warnings'> {
    scope ??= readScope(store, start.ownerId)
    const order = scriptOrder(script, scope, progress)
    const byId = new Map(scope.hosts.map((host) => [host.id, host]))
    const hosts = order.targets.map(({ id }) => byId.get(id)!)
    const warnings = hosts.length === 0 ? [`${script.displayName} matches no host.`] : []
    return { hosts, details: describeReboot(hosts.length, order), warnings }
  }

  function forecast(step: ScriptStep, index: number): Forecast {
    const { script } = step
    const plain = { ...step, hosts: [], details: [script.script], warnings: [] }
    if (settled[index] || script.type === 'python') return plain
    if (isReboot(script)) return { ...step, ...foreseeReboot(script) }
    if (script.type === 'internal')
      return { ...plain, ...(failed ? { details: ['Not expected to be reached.'] } : tryScript(script)) }
    scope ??= readScope(store, start.ownerId)
    const groups = changedGroups(scope, progress.delta).map(([name, hosts]) => `${name}: ${listed(hosts)}`)
    return {
      ...plain,
      hosts: scope.hosts,
      groups: failed ? undefined : inventoryGroups(scope, progress),
      details: [script.script, ...groups],
    }
  }

  return rolledBack(store, () => steps.map(forecast))
}
