import type { ReactNode } from 'react'
import { counted } from '../../shared/words.ts'
import { CommandOutput } from '../hosts/command-output.tsx'
import { useApi } from '../ui/api.ts'
import { AttachedLogs } from './attached-logs.tsx'
import { Changes } from './changes.tsx'
import { CheckTable } from './check-table.tsx'

interface ReportView {
  value: string
  label: string
  content: ReactNode
}

/** The views that stand beside a job's log, once its playbook has reported something for them. */
export function useReportViews(jobId: number | undefined): ReportView[] {
  const { data } = useApi('reports.summary', jobId === undefined ? null : { jobId })
  const outputs = useApi('hosts.outputs', jobId === undefined ? null : { jobId, limit: 1 }).data
  if (!data || jobId === undefined) return []
  const { checks, failedChecks, changedHosts, attachments } = data
  const views: ReportView[] = []
  if (outputs?.total)
    views.push({ value: 'Output', label: 'Output', content: <CommandOutput key={jobId} jobId={jobId} /> })
  if (changedHosts > 0) {
    const label = `Changes (${counted(changedHosts, 'host')})`
    views.push({ value: 'Changes', label, content: <Changes key={jobId} jobId={jobId} /> })
  }
  if (checks > 0) {
    const label = `Checks (${failedChecks > 0 ? `${failedChecks} of ${checks} failed` : checks})`
    views.push({ value: 'Checks', label, content: <CheckTable key={jobId} jobId={jobId} /> })
  }
  if (attachments.length > 0) {
    const label = `Attached logs (${attachments.length})`
    views.push({ value: 'Attached logs', label, content: <AttachedLogs key={jobId} attachments={attachments} /> })
  }
  return views
}
