import { Button } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { StatusRow } from '../../shared/contract/tdp-status.ts'
import { dutyText, entityOf, isStale } from '../../shared/tdp-status.ts'
import { counted, listed } from '../../shared/words.ts'
import { PlanDialog } from '../tdp/plan-dialog.tsx'
import { useApi } from '../ui/api.ts'
import { Notice } from '../ui/failure.tsx'
import classes from './variables.module.css'

interface ClusterProps {
  clusterId: number
}

/** The stale rows of each service and component. */
function useStale(clusterId: number): [entity: string, rows: StatusRow[]][] {
  return [...Map.groupBy(useApi('status.get', { clusterId }).data?.rows.filter(isStale) ?? [], entityOf)]
}

function StaleEntity({ entity, rows }: { entity: string; rows: StatusRow[] }): ReactNode {
  const duty = dutyText({ toConfig: rows.some((row) => row.toConfig), toRestart: rows.some((row) => row.toRestart) })
  const hosts = rows.flatMap(({ host }) => host ?? [])
  return (
    <li>
      {duty} <strong>{entity}</strong>
      {hosts.length > 0 && ` on ${listed(hosts, 3)}`}
      {[...new Set(rows.flatMap(({ reasons }) => reasons))].map((reason) => (
        <div key={reason} className="muted">
          {reason}
        </div>
      ))}
    </li>
  )
}

export function StaleSummary({ clusterId }: ClusterProps): ReactNode {
  const names = useStale(clusterId).map(([entity]) => entity)
  return (
    <span role="status" className="muted truncate" style={{ marginLeft: 'auto' }}>
      {names.length === 0 ? 'Nothing is stale' : `Stale: ${listed(names, 3)}`}
    </span>
  )
}

export function ApplyChanges({ clusterId }: ClusterProps): ReactNode {
  const [open, setOpen] = useState(false)
  const stale = useStale(clusterId)
  return (
    <>
      <Button disabled={stale.length === 0} onClick={() => setOpen(true)}>
        Apply changes
      </Button>
      {open && (
        <PlanDialog clusterId={clusterId} selection={{ type: 'reconfigure' }} onClose={() => setOpen(false)}>
          <ul className={classes.reasons} aria-label="What is stale, and why">
            {stale.map(([entity, rows]) => (
              <StaleEntity key={entity} entity={entity} rows={rows} />
            ))}
          </ul>
        </PlanDialog>
      )}
    </>
  )
}

export function UnreachedNotice({ clusterId }: ClusterProps): ReactNode {
  const unreached = useApi('status.get', { clusterId }).data?.unreached ?? []
  const count = unreached.flatMap(({ keys }) => keys).length
  if (count === 0) return null
  return (
    <Notice tone="warning" title={`No deployed service or component uses ${counted(count, 'changed value')}.`}>
      {unreached.map(({ file, keys }) => (
        <div key={file}>
          {listed(keys)} in {file}
        </div>
      ))}
      <div className="muted">Check the spelling of the key and the name of the file.</div>
    </Notice>
  )
}
