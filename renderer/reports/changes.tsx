import { Pagination } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { CHANGES_PER_PAGE, type Change } from '../../shared/contract/reports.ts'
import { counted, listed } from '../../shared/words.ts'
import { useApi } from '../ui/api.ts'
import { Loaded } from '../ui/loaded.tsx'
import classes from './changes.module.css'

/** A file's heading, or a run of lines that begin alike. */
const STRETCH = /^--- before.*\n\+\+\+ after.*\n|^([-+@]).*\n?(?:\1(?!-- before).*\n?)*|.*\n|.+/gm

function Diff({ change: { task, hosts, diff } }: { change: Change }): ReactNode {
  return (
    <article aria-label={`${task} on ${listed(hosts, 4)}`}>
      <header>
        <strong className="truncate">{task}</strong>
        <span className="muted">{counted(hosts.length, 'host')}</span>
        <span className="mono truncate" title={listed(hosts, 100)}>
          {listed(hosts)}
        </span>
      </header>
      <pre className="mono">
        {[...diff.trimEnd().matchAll(STRETCH)].map(({ 0: text, 1: mark, index }) => (
          <span key={index} data-mark={mark}>
            {text}
          </span>
        ))}
      </pre>
    </article>
  )
}

/** The differences that a job's tasks made to files, or in a check would make. */
export function Changes({ jobId }: { jobId: number }): ReactNode {
  const [page, setPage] = useState(1)
  const query = useApi('reports.changes', { jobId, offset: (page - 1) * CHANGES_PER_PAGE })
  return (
    <Loaded query={query}>
      {({ changes, total }) => (
        <section className={classes.changes} aria-label="Changes" tabIndex={0}>
          {changes.map((change, index) => (
            <Diff key={index} change={change} />
          ))}
          {total > CHANGES_PER_PAGE && (
            <Pagination
              size="xs"
              withControls={false}
              total={Math.ceil(total / CHANGES_PER_PAGE)}
              value={page}
              onChange={setPage}
            />
          )}
        </section>
      )}
    </Loaded>
  )
}
