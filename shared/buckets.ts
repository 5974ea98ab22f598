import type { Step } from './plan.ts'
import { counted } from './words.ts'

/** Where a step's jobs run, such as "dc1 (2 hosts), dc2 or spare (1 host)". */
export function describeBuckets({ buckets }: Step): string {
  const share = (hosts: string[]): string => (buckets.length > 1 ? ` (${counted(hosts.length, 'host')})` : '')
  return buckets.map(({ instanceGroups, hosts }) => instanceGroups.join(' or ') + share(hosts)).join(', ')
}
