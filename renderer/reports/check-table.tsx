import { type ReactNode, useMemo, useState } from 'react'
import type { Check, CheckEntry } from '../../shared/contract/reports.ts'
import { useApi } from '../ui/api.ts'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { DetailPane, Facts, WithDetail } from '../ui/detail-pane.tsx'
import { Status } from '../ui/status.tsx'

interface Row extends Omit<Check, 'type'> {
  key: string
  type: CheckEntry['type']
  /** The title of the group that holds it. */
  group: string | null
}

function rowsOf(entry: CheckEntry, position: number): Row[] {
  const own = { host: null, ...entry, key: String(position), group: null }
  const members = entry.type === 'group' ? entry.content : []
  return [own, ...members.map((check, index) => ({ ...check, key: `${position}.${index}`, group: entry.title }))]
}

const resultWord = ({ result }: Row): string => (result ? 'Passed' : 'Failed')
const resultMark = (row: Row): ReactNode => <Status status={row.result ? 'ok' : 'failed'} label={resultWord(row)} />

const columns: Column<Row>[] = [
  { header: 'Result', width: 100, value: resultWord, cell: resultMark },
  {
    header: 'Check',
    width: '2fr',
    value: ({ group, title }) => (group === null ? title : `${group} ${title}`),
    cell: ({ type, group, title }) => (
      <span
        className="truncate"
        style={{ paddingLeft: group === null ? 0 : 16, fontWeight: type === 'group' ? 600 : undefined }}
      >
        {title}
      </span>
    ),
  },
  { header: 'Host', value: ({ host }) => host },
  { header: 'Message', width: '3fr', value: ({ message }) => message },
]

/** The results of a job's `adcm_check` tasks, each group above its members. */
export function CheckTable({ jobId }: { jobId: number }): ReactNode {
  const { data, error } = useApi('reports.checks', { jobId })
  const rows = useMemo(() => data?.flatMap(rowsOf), [data])
  const [openKey, setOpenKey] = useState<string | null>(null)
  const open = rows?.find(({ key }) => key === openKey)
  const detail = open && (
    <DetailPane title={open.title} onClose={() => setOpenKey(null)}>
      <Facts facts={{ Result: resultMark(open), Group: open.group, Host: open.host }} />
      <p style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{open.message}</p>
    </DetailPane>
  )
  return (
    <WithDetail detail={detail}>
      <DataTable
        label="Checks"
        rows={rows}
        error={error}
        columns={columns}
        rowKey={({ key }) => key}
        activeKey={openKey}
        onOpen={({ key }) => setOpenKey(key)}
        empty={null}
      />
    </WithDetail>
  )
}
