import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useApi } from '../ui/api.ts'
import { objectPath } from '../ui/paths.ts'
import { ConcernMarks } from './concerns.tsx'

export function ClusterLinks(): ReactNode {
  return useApi('clusters.list', {}).data?.map(({ id, name, concerns }) => (
    <Link key={id} to={objectPath({ id, type: 'cluster' })} className="sidebar-link" title={name}>
      <span className="truncate" style={{ flex: 1 }}>
        {name}
      </span>
      <ConcernMarks counts={concerns} iconOnly />
    </Link>
  ))
}
