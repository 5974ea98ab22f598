import { Badge } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import type { ClusterSummary } from '../../shared/contract/clusters.ts'
import { counted } from '../../shared/words.ts'
import { ConcernMarks } from '../clusters/concerns.tsx'
import { RunStatus } from '../runs/run-status.tsx'
import { useApi } from '../ui/api.ts'
import { objectPath } from '../ui/paths.ts'
import { Ago } from '../ui/time.tsx'
import classes from './home.module.css'

const mostCards = 9

export function ClusterCards({ clusters }: { clusters: ClusterSummary[] }): ReactNode {
  if (clusters.length === 0) return <span className="muted">There are no clusters.</span>
  return (
    <div className={classes.cards}>
      {clusters.slice(0, mostCards).map((cluster) => (
        <ClusterCard key={cluster.id} cluster={cluster} />
      ))}
    </div>
  )
}

function ClusterCard({
  cluster: { id, name, state, bundle, hostCount, serviceCount, concerns },
}: {
  cluster: ClusterSummary
}): ReactNode {
  const { data } = useApi('runs.list', { clusterId: id, limit: 1 })
  const last = data?.runs[0]
  return (
    <Link to={objectPath({ id, type: 'cluster' })} className={classes.card}>
      <div>
        <strong className="truncate">{name}</strong>
        <ConcernMarks counts={concerns} />
        {bundle && <Badge ml="auto">{state}</Badge>}
      </div>
      <span className="muted truncate">{bundle ? `${bundle.name} ${bundle.version}` : 'Inventory'}</span>
      <span className="muted">
        {counted(hostCount, 'host')}
        {bundle && ` · ${counted(serviceCount, 'service')}`}
      </span>
      <footer>
        {last ? (
          <>
            <RunStatus run={last} />
            <span className="muted truncate">
              <Ago at={last.createdAt} />
            </span>
          </>
        ) : (
          data && <span className="muted">No runs yet</span>
        )}
      </footer>
    </Link>
  )
}
