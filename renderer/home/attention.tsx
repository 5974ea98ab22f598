import { Button, CloseButton } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import { useState, type ReactNode } from 'react'
import type { Output } from '../../shared/contract/index.ts'
import type { Run } from '../../shared/run.ts'
import { counted } from '../../shared/words.ts'
import { RunStatus } from '../runs/run-status.tsx'
import { useApi, useCommand } from '../ui/api.ts'
import { Pending } from '../ui/loaded.tsx'
import { Section } from '../ui/page.tsx'
import { objectPath, runPath } from '../ui/paths.ts'
import { Status } from '../ui/status.tsx'
import { Ago } from '../ui/time.tsx'
import classes from './home.module.css'

const FEW = 4
const MANY = 100

interface Item {
  status: ReactNode
  subject: string
  detail: string | null
  clusterName: string | null
  at?: number
  /** Where it is put right. */
  to: string
  dismissibleRunId?: number
}

interface Kind {
  noun: [singular: string, plural?: string]
  items: Item[]
  total: number
}

function runItem(run: Run): Item {
  const { id, title, clusterName, createdAt, endedAt, reason, waitingFor, stepsEnded, stepCount } = run
  const progress = waitingFor ? `Waiting for ${waitingFor}` : `${stepsEnded} of ${counted(stepCount, 'step')}`
  return {
    status: <RunStatus run={run} />,
    subject: title,
    detail: endedAt === null ? progress : reason,
    clusterName,
    at: endedAt ?? createdAt,
    to: runPath(id),
    dismissibleRunId: endedAt === null ? undefined : id,
  }
}

function kindsOf(
  { failed, active }: Output<'attention.runs'>,
  { unreachable, issues, stale }: Output<'attention.estate'>,
): Kind[] {
  return [
    { noun: ['failed run'], total: failed.total, items: failed.items.map(runItem) },
    {
      noun: ['unreachable host'],
      total: unreachable.total,
      items: unreachable.items.map(({ host, clusterName, runId, at }) => ({
        status: <Status status="unreachable" />,
        subject: host.name,
        detail: `Run #${runId} could not reach it. Test its connection.`,
        clusterName,
        at,
        to: objectPath(host),
      })),
    },
    {
      noun: ['issue'],
      total: issues.total,
      items: issues.items.map(({ owner, reason, remedy, clusterName }) => ({
        status: <Status status="ignored" label="Issue" />,
        subject: owner.name,
        detail: reason,
        clusterName,
        to: objectPath(remedy.object, remedy.tab),
      })),
    },
    {
      noun: ['stale cluster'],
      total: stale.total,
      items: stale.items.map(({ cluster, count }) => ({
        status: <Status status="changed" label="Stale" />,
        subject: counted(count, 'component'),
        detail: 'Variables have changed since they were deployed. Apply the changes.',
        clusterName: cluster.name,
        to: objectPath({ id: cluster.id, type: 'cluster' }, 'status'),
      })),
    },
    { noun: ['run under way', 'runs under way'], total: active.total, items: active.items.map(runItem) },
  ]
}

function Row({ status, subject, detail, clusterName, at, to, dismissibleRunId: runId }: Item): ReactNode {
  const dismiss = useCommand('attention.dismiss')
  return (
    <li>
      <Link to={to} title={detail ?? undefined}>
        {status}
        <span className="truncate">
          <strong>{subject}</strong> <span className="muted">{detail}</span>
        </span>
        <span className="truncate">{clusterName}</span>
        <span className="muted">{at !== undefined && <Ago at={at} />}</span>
      </Link>
      {runId !== undefined && (
        <CloseButton
          size="sm"
          title="Dismiss"
          aria-label={`Dismiss ${subject}`}
          onClick={() => dismiss.mutate({ runId })}
        />
      )}
    </li>
  )
}

export function Attention(): ReactNode {
  const [limit, setLimit] = useState(FEW)
  const runs = useApi('attention.runs', { limit }, { keepPrevious: true })
  const estate = useApi('attention.estate', { limit }, { keepPrevious: true })
  if (!runs.data || !estate.data) return <Pending error={runs.error ?? estate.error} />
  const kinds = kindsOf(runs.data, estate.data).filter(({ total }) => total > 0)
  const most = Math.max(0, ...kinds.map(({ total }) => total))
  const summary = kinds.map(({ total, noun }) => counted(total, ...noun)).join(' · ')
  return (
    <Section
      title="Needs attention"
      description={most > limit ? `${summary}. The first ${limit} of each are listed.` : summary}
      actions={
        most > FEW && (
          <Button variant="subtle" onClick={() => setLimit(limit === FEW ? MANY : FEW)}>
            {limit === FEW ? 'Show more' : 'Show fewer'}
          </Button>
        )
      }
    >
      {kinds.length === 0 ? (
        <Status status="ok" label="Nothing needs attention" />
      ) : (
        <ul className={classes.attention}>
          {kinds.flatMap(({ noun, items }) =>
            items.map((item, index) => <Row key={`${noun[0]} ${index}`} {...item} />),
          )}
        </ul>
      )}
    </Section>
  )
}
