import { Button, Pagination, SegmentedControl } from '@mantine/core'
import { IconFilterOff, IconPlayerPlay } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import type { RunStatus } from '../../shared/status.ts'
import { counted } from '../../shared/words.ts'
import { useApi } from '../ui/api.ts'
import { DataTable } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { FilterInput } from '../ui/filter-input.tsx'
import { runPath } from '../ui/paths.ts'
import { runColumns } from './run-columns.tsx'

const pageSize = 200
const statusFilters: Record<string, RunStatus[] | undefined> = {
  All: undefined,
  Active: ['queued', 'running'],
  Succeeded: ['success'],
  Failed: ['failed', 'interrupted'],
  Cancelled: ['cancelled'],
}
const unfiltered = { search: '', status: 'All', page: 1 }

/** All runs, or those of one cluster or object, newest first. */
export function RunTable({ clusterId, objectId }: { clusterId?: number; objectId?: number }): ReactNode {
  const [{ search, status, page }, setFilter] = useState(unfiltered)
  const { data, error } = useApi(
    'runs.list',
    {
      clusterId,
      objectId,
      search: search.trim() || undefined,
      statuses: statusFilters[status],
      offset: (page - 1) * pageSize,
      limit: pageSize,
    },
    { keepPrevious: true },
  )
  const filtered = search !== '' || status !== 'All'
  const total = data?.total ?? 0
  return (
    <div className="fill">
      {(filtered || total > 0) && (
        <div className="toolbar">
          <FilterInput
            label="Filter runs"
            value={search}
            onChange={(next) => setFilter({ search: next, status, page: 1 })}
          />
          <SegmentedControl
            aria-label="Status"
            data={Object.keys(statusFilters)}
            value={status}
            onChange={(next) => setFilter({ search, status: next, page: 1 })}
          />
          <span className="muted truncate">{counted(total, 'run')}</span>
          <Pagination
            ml="auto"
            size="sm"
            withPages={false}
            hideWithOnePage
            total={Math.max(page, Math.ceil(total / pageSize))}
            value={page}
            onChange={(next) => setFilter({ search, status, page: next })}
            getControlProps={(control) => ({ 'aria-label': control === 'next' ? 'Older runs' : 'Newer runs' })}
          />
        </div>
      )}
      <DataTable
        key={page}
        label="Runs"
        rows={data?.runs}
        error={error}
        columns={(clusterId ?? objectId) ? runColumns.filter(({ header }) => header !== 'Cluster') : runColumns}
        rowKey={(run) => run.id}
        rowLink={(run) => runPath(run.id)}
        toolbar={false}
        empty={
          filtered ? (
            <EmptyState icon={IconFilterOff} title="No run matches">
              <Button variant="default" onClick={() => setFilter(unfiltered)}>
                Clear the filter
              </Button>
            </EmptyState>
          ) : (
            <EmptyState
              icon={IconPlayerPlay}
              title="Nothing has run yet"
              text="Launch an action of a cluster, service or host. Its plan and logs are kept here."
            />
          )
        }
      />
    </div>
  )
}
