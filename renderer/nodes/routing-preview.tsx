import { useMemo, type ReactNode } from 'react'
import { LOCAL } from '../../shared/nodes.ts'
import { instanceGroupsOf, type Plan } from '../../shared/plan.ts'
import { counted, listed } from '../../shared/words.ts'
import { DataTable } from '../ui/data-table.tsx'
import { routeColumns, type PlacedHost } from './route-columns.ts'

function placedHosts({ steps, routing }: Plan): PlacedHost[] {
  const routes = new Map(routing?.hosts.map((route) => [route.host, route]))
  const groupsByHost = new Map<string, string[]>()
  for (const { hosts, instanceGroups } of steps.flatMap((step) => step.buckets))
    for (const host of hosts) groupsByHost.set(host, instanceGroups)
  return [...groupsByHost].map(([host, instanceGroups]) => ({
    host,
    value: null,
    decidedBy: null,
    ...routes.get(host),
    instanceGroups,
  }))
}

/** The buckets of a plan and what put each host in its own. Nothing is drawn for a plan that stays on the console. */
export function RoutingPreview({ plan }: { plan: Plan }): ReactNode {
  const hosts = useMemo(() => placedHosts(plan), [plan])
  const groups = instanceGroupsOf(plan)
  if (groups.every((name) => name === LOCAL)) return null
  const buckets = [...Map.groupBy(hosts, ({ instanceGroups }) => instanceGroups.join(' or '))].map(
    ([names, members]) => `${names} (${counted(members.length, 'host')})`,
  )
  const lead = plan.routing?.variable ? `Routed by ${plan.routing.variable} to` : 'Runs on'
  return (
    <details open={Boolean(plan.routing)}>
      <summary>{`${lead} ${listed(buckets.length > 0 ? buckets : groups)}`}</summary>
      <DataTable
        label="Routing"
        rows={hosts}
        columns={routeColumns}
        rowKey={({ host }) => host}
        toolbar={hosts.length > 20 ? undefined : false}
        height={Math.min(32 + 28 * hosts.length, 200)}
        empty={null}
      />
    </details>
  )
}
