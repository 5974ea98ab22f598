import { IconListDetails } from '@tabler/icons-react'
import { useMemo, useState, type ReactNode } from 'react'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import { useApi } from '../ui/api.ts'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { DetailPane, WithDetail } from '../ui/detail-pane.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Ago } from '../ui/time.tsx'
import { FactsButton } from './ad-hoc-buttons.tsx'
import classes from './hosts.module.css'

type Fact = [name: string, value: string]

const LEADING = ['distribution', 'distribution_version', 'kernel', 'fqdn', 'processor_vcpus', 'memtotal_mb']
const placeOf = ([name]: Fact): number => (LEADING.includes(name) ? LEADING.indexOf(name) : LEADING.length)

const columns: Column<Fact>[] = [
  { header: 'Fact', value: ([name]) => name, mono: true, width: 280 },
  { header: 'Value', value: ([, value]) => value, mono: true, width: '1fr' },
]

export function FactsTab({ object: { id } }: { object: ObjectDetail }): ReactNode {
  const { data, error } = useApi('hosts.facts', { hostId: id })
  const rows = useMemo(
    () =>
      data === undefined
        ? undefined
        : Object.entries(data?.facts ?? {}).sort((left, right) => placeOf(left) - placeOf(right)),
    [data],
  )
  const [openName, setOpenName] = useState<string>()
  const detail = openName !== undefined && (
    <DetailPane title={openName} width={420} onClose={() => setOpenName(undefined)}>
      <pre className={`mono ${classes.text}`}>{data?.facts[openName]}</pre>
    </DetailPane>
  )
  return (
    <WithDetail detail={detail}>
      <DataTable
        label="Facts"
        rows={rows}
        error={error}
        columns={columns}
        rowKey={([name]) => name}
        onOpen={([name]) => setOpenName(name)}
        activeKey={openName}
        toolbar={
          data && (
            <>
              <span className="muted">
                Gathered <Ago at={data.gatheredAt} />
              </span>
              <FactsButton hostIds={[id]} />
            </>
          )
        }
        empty={
          <EmptyState icon={IconListDetails} title="No facts yet" text="They are kept whenever a run gathers them.">
            <FactsButton hostIds={[id]} />
          </EmptyState>
        }
      />
    </WithDetail>
  )
}
