import { Anchor } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import type { Run } from '../../shared/run.ts'
import { runColumns } from '../runs/run-columns.tsx'
import { useApi } from '../ui/api.ts'
import { DataTable } from '../ui/data-table.tsx'
import { Pending } from '../ui/loaded.tsx'
import { Page, PageBody, Section } from '../ui/page.tsx'
import { runPath } from '../ui/paths.ts'
import { Attention } from './attention.tsx'
import { ClusterCards } from './cluster-cards.tsx'
import { Welcome } from './welcome.tsx'

export function HomePage(): ReactNode {
  const clusters = useApi('clusters.list', {})
  const recent = useApi('runs.list', { limit: 12 })

  function content(): ReactNode {
    if (!clusters.data || !recent.data) return <Pending error={clusters.error ?? recent.error} />
    if (clusters.data.length === 0 && recent.data.total === 0) return <Welcome />
    return (
      <PageBody width={1280}>
        <Attention />
        <Section
          title="Clusters"
          actions={
            <Anchor component={Link} to="/clusters">
              All clusters
            </Anchor>
          }
        >
          <ClusterCards clusters={clusters.data} />
        </Section>
        <Section
          title="Recent runs"
          actions={
            <Anchor component={Link} to="/runs">
              All runs
            </Anchor>
          }
        >
          <RecentRuns runs={recent.data.runs} />
        </Section>
      </PageBody>
    )
  }

  return <Page title="Home">{content()}</Page>
}

function RecentRuns({ runs }: { runs: Run[] }): ReactNode {
  return (
    <DataTable
      label="Recent runs"
      rows={runs}
      columns={runColumns}
      rowKey={(run) => run.id}
      rowLink={(run) => runPath(run.id)}
      toolbar={false}
      height={(runs.length + 1) * 28}
      empty={<span className="muted">Nothing has run yet. Open a cluster and launch one of its actions.</span>}
    />
  )
}
