import { readReboot } from '../../bundles/adcm/grammar/reboot.ts'
import type { Script } from '../../bundles/adcm/model.ts'
import { readScriptParams } from '../../bundles/adcm/rendered.ts'
import { reconcile } from '../../formats/inventory/groups.ts'
import { ALL, UNGROUPED } from '../../formats/inventory/model.ts'
import { hostMatcher } from '../../formats/inventory/patterns.ts'
import { inventoryGroups, type RunGroups } from '../actions/groups.ts'
import type { Scope } from '../actions/scope.ts'
import type { RebootOrder } from './order.ts'

export function isReboot({ type, script }: Script): boolean {
  return type === 'internal' && script === 'reboot'
}

/** The script's patterns select among the hosts and groups that a playbook in its place would see. */
export function scriptOrder(script: Script, scope: Scope, run: RunGroups): RebootOrder {
  const { hosts: patterns, ...settings } = readScriptParams(script.params, readReboot)
  const groups = [[ALL, []] as const, [UNGROUPED, []] as const, ...inventoryGroups(scope, run)]
  const inventory = reconcile({
    hosts: scope.hosts.map(({ name }) => ({ name, vars: {} })),
    groups: groups.map(([name, hosts]) => ({ name, hosts: [...hosts], children: [], vars: {} })),
    files: [],
  })
  const ids = new Map(scope.hosts.map(({ id, name }) => [name, id]))
  // Ansible's implicit localhost is no host of the scope.
  const names = hostMatcher(inventory)(patterns).filter((name) => ids.has(name))
  return { ...settings, targets: names.map((name) => ({ id: ids.get(name)!, name })) }
}
