import { Badge, Button, Select } from '@mantine/core'
import { IconHistory } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import type { RevisionSummary } from '../../shared/contract/config.ts'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Ago } from '../ui/time.tsx'
import classes from './config.module.css'

interface RevisionHistoryProps {
  /** Newest first. */
  revisions: readonly RevisionSummary[]
  renderDiff: (from: number, to: number) => ReactNode
  /** Absent where the document cannot be changed. */
  onRestore?: (revision: number) => void
}

const columns: Column<RevisionSummary>[] = [
  { header: 'No.', value: ({ number }) => number, width: 60 },
  {
    header: 'Message',
    value: ({ message }) => message,
    cell: ({ message, author }) => (
      <span className="truncate" title={message}>
        {message || <span className="muted">No message</span>}
        {author && <span className="muted"> · {author}</span>}
      </span>
    ),
  },
  { header: 'Saved', value: ({ createdAt }) => createdAt, cell: ({ createdAt }) => <Ago at={createdAt} />, width: 110 },
]

/** The revisions of any document, beside the difference between two of them. */
export function RevisionHistory({ revisions, renderDiff, onRestore }: RevisionHistoryProps): ReactNode {
  const current = revisions[0]?.number ?? 0
  const [choice, setChoice] = useState<{ to: number; from?: number }>()
  const to = choice?.to ?? current
  const from = choice?.from ?? (to > 1 ? to - 1 : current)
  const others = revisions.filter(({ number }) => number !== to)
  return (
    <div className={classes.history}>
      <DataTable
        label="Revisions"
        rows={revisions}
        columns={columns}
        rowKey={({ number }) => number}
        activeKey={to}
        onOpen={({ number }) => setChoice({ to: number })}
        toolbar={false}
        empty={null}
      />
      {others.length === 0 ? (
        <EmptyState icon={IconHistory} title="Nothing to compare yet" text="Each save adds a revision here." />
      ) : (
        <section className="fill" aria-label="Differences">
          <div className="toolbar">
            <strong>Revision {to}</strong>
            {to === current && <Badge>Current</Badge>}
            <span className="muted">compared with</span>
            <Select
              aria-label="Compare with"
              w={130}
              searchable
              limit={200}
              allowDeselect={false}
              data={others.map(({ number }) => ({ value: String(number), label: `Revision ${number}` }))}
              value={String(from)}
              onChange={(number) => setChoice({ to, from: Number(number) })}
            />
            {onRestore && to !== current && (
              <Button variant="default" ml="auto" onClick={() => onRestore(to)}>
                Restore revision {to}
              </Button>
            )}
          </div>
          {renderDiff(Math.min(from, to), Math.max(from, to))}
        </section>
      )}
    </div>
  )
}
