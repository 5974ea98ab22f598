import { mappingOf, type Mapping } from '../../../shared/value.ts'
import type { Store } from '../../store/store.ts'
import { inventoryGroups, type RunGroups } from './groups.ts'
import type { Handover } from './handover.ts'
import { hostNodes, sharedVars } from './nodes.ts'
import type { Scope } from './scope.ts'

function groupNode(hosts: readonly string[]): Mapping {
  return { hosts: mappingOf(hosts.map((name) => [name, {}])) }
}

/** ADCM's inventory. What all hosts share is written once. */
export function buildInventory(store: Store, scope: Scope, run: RunGroups, handover: Handover): Mapping {
  return {
    all: {
      children: mappingOf([...inventoryGroups(scope, run)].map(([name, hosts]) => [name, groupNode(hosts)])),
      hosts: hostNodes(store, scope.hosts, handover),
      vars: sharedVars(store, scope, handover, 'playbook'),
    },
  }
}
