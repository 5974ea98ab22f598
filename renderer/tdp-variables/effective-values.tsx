import { IconFileCode } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { EffectiveValue } from '../../shared/contract/tdp-variables.ts'
import { useApi } from '../ui/api.ts'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import type { FileAddress } from './file-history.tsx'

const columns: Column<EffectiveValue>[] = [
  { header: 'Key', value: ({ key }) => key, mono: true },
  { header: 'Value', value: ({ value }) => value, mono: true },
  {
    header: 'From',
    value: ({ file }) => file,
    cell: ({ file, overrides }) => {
      const outranked = overrides.length > 0 ? `, over ${overrides.join(', ')}` : ''
      return (
        <span className="truncate" title={file + outranked}>
          {file}
          <span className="muted">{outranked}</span>
        </span>
      )
    },
  },
]

export function EffectiveValues({ address }: { address: FileAddress }): ReactNode {
  const { data, error } = useApi('variables.effective', address)
  return (
    <DataTable
      label="Values"
      rows={data}
      error={error}
      columns={columns}
      rowKey={({ key }) => key}
      toolbar={<span className="muted">As saved, with templates unexpanded</span>}
      empty={
        <EmptyState icon={IconFileCode} title="No values" text="This file and those it inherits from are empty." />
      }
    />
  )
}
