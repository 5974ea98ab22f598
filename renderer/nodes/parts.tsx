import { Group, Progress } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import type { InstanceGroup } from '../../shared/nodes.ts'
import type { Column } from '../ui/data-table.tsx'
import { Page, Section } from '../ui/page.tsx'
import { runPath } from '../ui/paths.ts'

type Usage = Pick<InstanceGroup, 'used' | 'capacity' | 'jobs'>

const TABS = [
  { label: 'Nodes', to: '/nodes' },
  { label: 'Instance groups', to: '/nodes/groups' },
]

export function NodesFrame({
  at,
  actions,
  children,
}: {
  at: string
  actions: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <Page title="Execution nodes" actions={actions} tabs={TABS.map((tab) => ({ ...tab, active: tab.to === at }))}>
      {children}
    </Page>
  )
}

function Load({ used, capacity }: Usage): ReactNode {
  if (capacity === 0) return <span className="muted">None</span>
  return (
    <Group gap="xs" wrap="nowrap">
      <Progress value={Math.min(100, (100 * used) / capacity)} w={48} size="sm" aria-label="Capacity in use" />
      {`${used} of ${capacity}`}
    </Group>
  )
}

export const usageColumns: Column<Usage>[] = [
  { header: 'Forks in use', value: ({ used }) => used, cell: (usage) => <Load {...usage} />, width: 150 },
  { header: 'Jobs', value: ({ jobs }) => jobs.length, width: 64, align: 'right' },
]

export function RunningJobs({ jobs }: Pick<Usage, 'jobs'>): ReactNode {
  return (
    <Section title="Running jobs">
      {jobs.length === 0 && <div className="muted">None.</div>}
      {jobs.map(({ id, runId, title }) => (
        <div key={id} className="truncate">
          <Link to={runPath(runId)} className="link">{`${title} (run ${runId})`}</Link>
        </div>
      ))}
    </Section>
  )
}
