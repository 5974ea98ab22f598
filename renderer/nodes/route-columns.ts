import { LOCAL } from '../../shared/nodes.ts'
import type { HostRoute } from '../../shared/plan.ts'
import type { Column } from '../ui/data-table.tsx'

export type PlacedHost = HostRoute & { instanceGroups: string[] }

function reasonOf({ value, decidedBy }: HostRoute): string {
  if (decidedBy === null) return 'the default'
  return value === null ? `the default, since ${decidedBy} names no group` : decidedBy
}

export const routeColumns: Column<PlacedHost>[] = [
  { header: 'Host', value: ({ host }) => host, mono: true },
  { header: 'Instance group', value: ({ instanceGroups }) => instanceGroups.join(', else ') || LOCAL, mono: true },
  { header: 'Decided by', value: reasonOf, width: '2fr' },
]
