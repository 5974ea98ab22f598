import { Button } from '@mantine/core'
import { IconListDetails } from '@tabler/icons-react'
import { useState, type ReactNode } from 'react'
import type { AuditRecord } from '../../shared/contract/access.ts'
import { useApi } from '../ui/api.ts'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Page } from '../ui/page.tsx'

const PAGE_SIZE = 1000

const columns: Column<AuditRecord>[] = [
  { header: 'Time', value: ({ at }) => at, cell: ({ at }) => new Date(at).toLocaleString(), width: 170 },
  { header: 'Operator', value: ({ operator }) => operator, width: 120 },
  { header: 'Action', value: ({ action }) => action, width: 190, mono: true },
  { header: 'Subject', value: ({ subject }) => subject },
  { header: 'Result', value: ({ refusal }) => (refusal === null ? 'Done' : `Refused: ${refusal}`) },
]

export function AuditPage(): ReactNode {
  const [cursors, setCursors] = useState<number[]>([])
  const { data, error } = useApi('audit.list', { beforeId: cursors.at(-1), limit: PAGE_SIZE })
  return (
    <Page title="Audit list" crumbs={[{ label: 'Settings', to: '/settings' }]}>
      <DataTable
        label="Records"
        rows={data}
        error={error}
        columns={columns}
        rowKey={({ id }) => id}
        empty={
          <EmptyState
            icon={IconListDetails}
            title="Nothing has been recorded"
            text="Every change, launch and refusal is listed here."
          />
        }
        toolbar={
          <>
            <Button variant="default" disabled={cursors.length === 0} onClick={() => setCursors(cursors.slice(0, -1))}>
              Newer
            </Button>
            <Button
              variant="default"
              disabled={data?.length !== PAGE_SIZE}
              onClick={() => setCursors([...cursors, data!.at(-1)!.id])}
            >
              Older
            </Button>
          </>
        }
      />
    </Page>
  )
}
