import { Link } from '@tanstack/react-router'
import { useState, type ReactNode } from 'react'
import { counted } from '../../shared/words.ts'
import { useApi } from '../ui/api.ts'
import { FilterInput } from '../ui/filter-input.tsx'
import { Pending } from '../ui/loaded.tsx'
import { objectPath } from '../ui/paths.ts'
import { Status } from '../ui/status.tsx'
import classes from './hosts.module.css'

/** What an ad-hoc command printed on each host. */
export function CommandOutput({ jobId }: { jobId: number }): ReactNode {
  const [search, setSearch] = useState('')
  const { data, error } = useApi('hosts.outputs', { jobId, search }, { keepPrevious: true })
  if (!data) return <Pending error={error} />
  const { hosts, total } = data
  return (
    <div className="fill">
      <div className="toolbar">
        <FilterInput label="Filter by host or output" value={search} onChange={setSearch} />
        <span className="muted">
          {hosts.length < total && `The first ${hosts.length} of `}
          {counted(total, 'host')}
        </span>
      </div>
      <ul className={classes.outputs} aria-label="Output by host" tabIndex={0}>
        {hosts.map(({ id, name, status, output }) => (
          <li key={id}>
            <Link to={objectPath({ id, type: 'host' })} className="mono truncate link" title={name}>
              {name}
            </Link>
            <Status status={status === 'changed' ? 'ok' : status} />
            <pre className={`mono ${classes.text}`}>{output || <span className="muted">No output</span>}</pre>
          </li>
        ))}
      </ul>
    </div>
  )
}
