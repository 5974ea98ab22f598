import type { Plan } from '../../shared/plan.ts'
import { counted } from '../../shared/words.ts'
import type { Store } from '../store/store.ts'
import { getObject } from '../topology/objects.ts'

/** What the operator confirms, such as "Restart 12 hosts in prod-eu (3 steps)". */
export function describeReach(store: Store, { title, intent = title, clusterId, steps }: Plan, check: boolean): string {
  const hosts = new Set(steps.flatMap((step) => step.hosts)).size
  const bound = steps.some((step) => step.hostsAtMost) ? 'at most ' : ''
  const reach = hosts > 0 ? `${intent.includes(' ') ? ' on' : ''} ${bound}${counted(hosts, 'host')}` : ''
  const place = clusterId === null ? '' : ` in ${getObject(store, clusterId).name}`
  const work = counted(steps.filter((step) => step.type !== 'noop').length, 'step')
  return `${check ? 'Check: ' : ''}${intent}${reach}${place} (${work})`
}
