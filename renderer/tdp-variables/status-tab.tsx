import { Button } from '@mantine/core'
import { IconListCheck } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { StatusRow } from '../../shared/contract/tdp-status.ts'
import { dutyText, entityOf, isStale, stateText } from '../../shared/tdp-status.ts'
import { counted } from '../../shared/words.ts'
import { call, useApi } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Status } from '../ui/status.tsx'
import { ApplyChanges, UnreachedNotice } from './apply-changes.tsx'
import classes from './variables.module.css'

const dueText = (row: StatusRow): string => dutyText(row) || 'Up to date'

const columns: Column<StatusRow>[] = [
  { header: 'Service', value: ({ service }) => service, width: 120 },
  { header: 'Component', value: ({ component }) => component, width: 140 },
  { header: 'Host', value: ({ host }) => host, mono: true, width: 160 },
  { header: 'State', value: stateText, width: 110 },
  {
    header: 'Changes',
    value: dueText,
    cell: (row) => <Status status={isStale(row) ? 'changed' : 'ok'} label={dueText(row)} />,
    width: 190,
  },
  { header: 'Because', value: ({ reasons }) => reasons.join('; ') },
]

export function StatusTab({ clusterId }: { clusterId: number }): ReactNode {
  const { data, error } = useApi('status.get', { clusterId })
  const stale = data?.rows.filter(isStale).length ?? 0

  function adopt(): Promise<boolean> {
    const forgotten = stale > 0 ? ` This clears ${counted(stale, 'stale row')} without applying the changes.` : ''
    return confirm({
      title: 'Adopt this cluster as deployed?',
      text: `Every component counts as running with the present variables. Nothing runs, and no host is checked.${forgotten}`,
      confirmLabel: 'Adopt',
      danger: stale > 0,
      onConfirm: () => call('status.adopt', { clusterId }),
    })
  }

  return (
    <>
      <DataTable
        label="Components"
        rows={data?.rows}
        error={error}
        columns={columns}
        rowKey={(row) => `${entityOf(row)} ${row.host ?? ''}`}
        toolbar={
          <>
            <Button variant="default" onClick={() => void adopt()}>
              Adopt as deployed
            </Button>
            <ApplyChanges clusterId={clusterId} />
          </>
        }
        empty={
          <EmptyState
            icon={IconListCheck}
            title="Nothing is deployed yet"
            text="Deploy the cluster from its graph. If it is running already, adopt it as deployed."
          />
        }
      />
      <div className={classes.notices}>
        <UnreachedNotice clusterId={clusterId} />
      </div>
    </>
  )
}
