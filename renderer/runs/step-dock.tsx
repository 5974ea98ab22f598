import { Button, Group, SegmentedControl, Select } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { Step } from '../../shared/plan.ts'
import type { StepProgress } from '../../shared/run.ts'
import { StepFacts } from '../graph/step-facts.tsx'
import { MatrixView } from '../matrix/matrix-view.tsx'
import { LogView } from '../logs/log-view.tsx'
import { useReportViews } from '../reports/report-views.tsx'
import { RebootHosts } from '../reboot/reboot-hosts.tsx'
import { Notice } from '../ui/failure.tsx'
import { PageBody } from '../ui/page.tsx'
import { Status, statusLooks } from '../ui/status.tsx'
import { Elapsed } from '../ui/time.tsx'
import { RunLink, useKeptProgress } from './resume-links.tsx'
import classes from './runs.module.css'

export interface LogPlace {
  stepId: string
  jobId?: number
  row?: number
}

interface StepDockProps {
  step: Step
  progress: StepProgress | undefined
  place: LogPlace | undefined
  actions: ReactNode
  /** Given while the dock could go back to following the run. */
  onFollow: (() => void) | undefined
}

export function StepDock({ step, progress, place, actions, onFollow }: StepDockProps): ReactNode {
  const kept = useKeptProgress(step)
  const { status = 'queued', jobs = [], startedAt = null, endedAt = null, reason, waitingFor } = kept ?? progress ?? {}
  const [chosenView, setView] = useState(step.type === 'reboot' ? 'Hosts' : place?.row === undefined ? 'Output' : 'Log')
  const [jobId, setJobId] = useState(place?.jobId)
  const job = jobs.find(({ id }) => id === jobId) ?? jobs.find((each) => each.status === status) ?? jobs[0]
  const [shownRow, setShownRow] = useState<{ jobId?: number; row?: number } | undefined>(place)
  function showRow(row: number): void {
    setShownRow({ jobId: job?.id, row })
    setView('Log')
  }
  const matrix = job && step.type === 'ansible' && <MatrixView key={job.id} jobId={job.id} onShow={showRow} />
  const reports = [
    ...(matrix ? [{ value: 'Matrix', label: 'Matrix', content: matrix }] : []),
    ...(job && step.type === 'reboot'
      ? [{ value: 'Hosts', label: 'Hosts', content: <RebootHosts jobId={job.id} isOver={status !== 'running'} /> }]
      : []),
    ...useReportViews(job?.id),
  ]
  const report = reports.find(({ value }) => value === chosenView)
  const view = report || chosenView === 'Details' ? chosenView : 'Log'
  const views = ['Log', ...reports.map(({ value, label }) => ({ value, label })), 'Details']
  const remark = waitingFor ? `Waiting for ${waitingFor}` : reason
  return (
    <section className="fill" aria-label="Step">
      <header className={`toolbar ${classes.dockHeader}`}>
        <h2 className="truncate">{step.title}</h2>
        <Status status={status} />
        {kept && (
          <span className="muted">
            Kept from <RunLink runId={step.settled!.runId!} />
          </span>
        )}
        <span className="muted">
          <Elapsed from={startedAt} to={endedAt} />
        </span>
        <span className="muted truncate">
          {[job?.node && `On ${job.node}`, job && waitingFor && `Another job waits for ${waitingFor}`]
            .filter(Boolean)
            .join(' · ')}
        </span>
        <Group gap="xs" ml="auto" wrap="nowrap" flex="none">
          {job?.childRunId && (
            <span>
              Launched <RunLink runId={job.childRunId} />
            </span>
          )}
          {actions}
          {onFollow && (
            <Button variant="subtle" size="compact-xs" onClick={onFollow}>
              Follow the run
            </Button>
          )}
          {job && jobs.length > 1 && (
            <Select
              aria-label="Instance group"
              allowDeselect={false}
              data={jobs.map((each) => ({
                value: String(each.id),
                label: `${each.instanceGroup}: ${statusLooks[each.status].word}`,
              }))}
              value={String(job.id)}
              onChange={(value) => setJobId(Number(value))}
            />
          )}
          {job && <SegmentedControl aria-label="Step view" data={views} value={view} onChange={setView} />}
        </Group>
      </header>
      {job && view === 'Log' ? (
        <LogView key={job.id} jobId={job.id} row={job.id === shownRow?.jobId ? shownRow.row : undefined} />
      ) : (
        (report?.content ?? (
          <PageBody>
            {remark && <Notice tone="info" title={remark} />}
            <StepFacts step={step} />
          </PageBody>
        ))
      )}
    </section>
  )
}
