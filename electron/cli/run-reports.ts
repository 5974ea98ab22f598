import type { Output } from '../../shared/contract/index.ts'
import type { CheckEntry } from '../../shared/contract/reports.ts'
import type { Terminal } from './terminal.ts'

interface JobReports {
  jobId: number
  step: string
  checks: CheckEntry[]
  attachments: Output<'reports.attachment'>[]
}

const from = (host: string | null): string => (host === null ? '' : ` (${host})`)

function checkLines(entry: CheckEntry): string[] {
  const subject = entry.title + (entry.type === 'check' ? from(entry.host) : '')
  const own = `${entry.result ? 'passed' : 'FAILED'}  ${subject}${entry.message && `: ${entry.message}`}`
  return entry.type === 'group' ? [own, ...entry.content.flatMap(checkLines).map((line) => `  ${line}`)] : [own]
}

function describe({ step, checks, attachments }: JobReports): string {
  const logs = attachments.map(
    ({ name, format, host, content }) => `--- ${name}.${format}${from(host)}\n${content.trimEnd()}`,
  )
  return [`==> ${step} <==`, ...checks.flatMap(checkLines), ...logs].join('\n')
}

/** Prints the checks and the attached logs of a run's jobs. */
export async function printReports({ call, print }: Terminal, runId: number): Promise<void> {
  const titles = new Map((await call('runs.plan', { runId })).steps.map(({ id, title }) => [id, title]))
  const reports: JobReports[] = []
  for (const { stepId, jobs } of await call('runs.steps', { runId })) {
    for (const { id: jobId } of jobs) {
      const summary = await call('reports.summary', { jobId })
      if (summary.checks + summary.attachments.length === 0) continue
      const checks = await call('reports.checks', { jobId })
      const attachments = await Promise.all(
        summary.attachments.map(({ id }) => call('reports.attachment', { attachmentId: id })),
      )
      reports.push({ jobId, step: titles.get(stepId)!, checks, attachments })
    }
  }
  reports.sort((left, right) => left.jobId - right.jobId)
  print({ reports }, () => reports.map(describe).join('\n\n') || `Run ${runId} has no checks and no attached logs.`)
}
