import { Button } from '@mantine/core'
import { IconPlayerStop } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { Run } from '../../shared/run.ts'
import { hasEnded } from '../../shared/status.ts'
import { RelaunchButton } from '../templates/relaunch-button.tsx'
import { call, useApi } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { Pending } from '../ui/loaded.tsx'
import { Page, type PageLink } from '../ui/page.tsx'
import { objectPath, usePathParams } from '../ui/paths.ts'
import { Ago, Elapsed } from '../ui/time.tsx'
import { ResumeButton } from './resume-button.tsx'
import { RunStatus } from './run-status.tsx'
import { RunWorkspace } from './run-workspace.tsx'
import { TimeLeft } from './time-left.tsx'

const allRuns: PageLink = { label: 'Runs', to: '/runs' }

export function RunPage(): ReactNode {
  const { id: runId } = usePathParams()
  const { data: run, error } = useApi('runs.get', { runId })
  const plan = useApi('runs.plan', { runId })
  const steps = useApi('runs.steps', { runId })
  if (!run || !plan.data || !steps.data) {
    return (
      <Page title={`Run #${runId}`} crumbs={[allRuns]}>
        <Pending error={error ?? plan.error ?? steps.error} />
      </Page>
    )
  }
  return (
    <Page
      title={run.title}
      crumbs={crumbsOf(run)}
      status={
        <span role="status" aria-label="Run status" style={{ display: 'flex' }}>
          <RunStatus run={run} />
        </span>
      }
      actions={<RunActions run={run} />}
    >
      <RunWorkspace run={run} plan={plan.data} steps={steps.data} />
    </Page>
  )
}

function crumbsOf({ clusterId, clusterName }: Run): PageLink[] {
  if (clusterId === null || clusterName === null) return [allRuns]
  return [allRuns, { label: clusterName, to: objectPath({ id: clusterId, type: 'cluster' }) }]
}

function RunActions({ run }: { run: Run }): ReactNode {
  const active = !hasEnded(run.status)
  return (
    <>
      <span className="muted">
        #{run.id} · {active ? `${run.stepsEnded} of ${run.stepCount} steps` : <Ago at={run.createdAt} />}
        {run.operator && ` · ${run.operator}`}
        {run.startedAt !== null && (
          <>
            {' '}
            · <Elapsed from={run.startedAt} to={run.endedAt} />
          </>
        )}
        {active && <TimeLeft runId={run.id} />}
      </span>
      <RelaunchButton run={run} />
      <ResumeButton run={run} />
      {active && (
        <Button
          variant="default"
          leftSection={<IconPlayerStop size={14} />}
          disabled={run.cancelling}
          onClick={() => void confirmCancel(run)}
        >
          Cancel run
        </Button>
      )}
    </>
  )
}

function confirmCancel({ id, title }: Run): Promise<boolean> {
  return confirm({
    title: `Cancel “${title}”?`,
    text: 'Running steps are stopped and the rest never start. What has already changed on the hosts stays changed.',
    confirmLabel: 'Cancel run',
    cancelLabel: 'Keep running',
    danger: true,
    onConfirm: () => call('runs.cancel', { runId: id }),
  })
}
