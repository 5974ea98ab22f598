import { Button } from '@mantine/core'
import type { ReactNode } from 'react'
import type { FailureGroup } from '../../shared/log.ts'
import type { Plan } from '../../shared/plan.ts'
import type { Run, StepProgress } from '../../shared/run.ts'
import { counted, listed } from '../../shared/words.ts'
import { useApi } from '../ui/api.ts'
import { Failure, Notice } from '../ui/failure.tsx'
import { Status } from '../ui/status.tsx'
import { ResumeLinks } from './resume-links.tsx'
import { RunQuestions } from './run-questions.tsx'
import classes from './runs.module.css'
import type { LogPlace } from './step-dock.tsx'

const mostCauses = 50

interface RunNoticesProps {
  run: Run
  plan: Plan
  steps: StepProgress[]
  onShow: (place: LogPlace) => void
}

/** Leads the page with the causes of failure, then whatever else the operator should know. */
export function RunNotices({ run, plan, steps, onShow }: RunNoticesProps): ReactNode {
  const { data, error } = useApi('logs.failures', { runId: run.id })
  const titles = new Map(plan.steps.map((step) => [step.id, step.title]))
  const causes = data ?? []
  const withoutHosts = steps.filter(({ status }) => status === 'no-hosts').map(({ stepId }) => titles.get(stepId)!)
  // A step can fail with no failed host, as when its playbook cannot be read.
  const unexplained = data
    ? steps.filter(
        ({ stepId, status, reason }) =>
          status === 'failed' && reason && !causes.some((cause) => cause.stepId === stepId),
      )
    : []
  const explained = run.status === 'failed' && (!data || causes.length + unexplained.length > 0)
  return (
    <section className={classes.notices} aria-label="Outcome">
      <RunQuestions runId={run.id} />
      <Failure error={error} />
      {causes.slice(0, mostCauses).map((cause) => (
        <Cause key={`${cause.jobId}:${cause.row}`} cause={cause} stepTitle={titles.get(cause.stepId)} onShow={onShow} />
      ))}
      {causes.length > mostCauses && (
        <Notice tone="danger" title={`The logs hold ${counted(causes.length - mostCauses, 'more failure')}.`} />
      )}
      {unexplained.slice(0, mostCauses).map(({ stepId, reason }) => (
        <Notice key={stepId} tone="danger" title={`${titles.get(stepId)} failed`}>
          <div className={classes.message}>{reason}</div>
        </Notice>
      ))}
      {run.reason && !explained && <Notice tone={run.status === 'failed' ? 'danger' : 'warning'} title={run.reason} />}
      {withoutHosts.length > 0 && (
        <Notice tone="warning" title={`No hosts matched in ${listed(withoutHosts)}`}>
          Nothing ran there. Check the playbook’s <code className="mono">hosts</code> pattern and the cluster’s mapping.
        </Notice>
      )}
      <ResumeLinks run={run} />
      {run.waitingFor && <Notice tone="info" title={`Waiting for ${run.waitingFor}`} />}
      {run.notes.length > 0 && <div className="muted">{run.notes.join(' ')}</div>}
    </section>
  )
}

function Cause({
  cause,
  stepTitle,
  onShow,
}: { cause: FailureGroup; stepTitle: string | undefined } & Pick<RunNoticesProps, 'onShow'>): ReactNode {
  const { status, task, hosts, message } = cause
  return (
    <div className={classes.cause} role="alert">
      <div>
        <Status
          status={status}
          label={`${status === 'unreachable' ? 'Unreachable:' : 'Failed on'} ${counted(hosts.length, 'host')}`}
        />
        <span className="mono truncate" title={listed(hosts, 100)}>
          {listed(hosts, 4)}
        </span>
        <span className="muted truncate">
          {stepTitle} › {task}
        </span>
        <Button variant="subtle" size="compact-xs" ml="auto" flex="none" onClick={() => onShow(cause)}>
          Show in log
        </Button>
      </div>
      <div className={`${classes.message} mono`} tabIndex={0}>
        {message}
      </div>
    </div>
  )
}
