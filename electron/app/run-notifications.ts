import { BrowserWindow, Notification } from 'electron'
import type { Run } from '../../shared/run.ts'
import type { Connection } from '../api/connection.ts'
import { showPage } from './window.ts'

function notify({ id, title, status, reason, stepsWithoutHosts }: Run): void {
  if (BrowserWindow.getFocusedWindow()) return
  const outcome =
    status === 'success' ? `succeeded${stepsWithoutHosts > 0 ? ', but some steps matched no host' : ''}` : status
  // Linux's notification servers read markup, and a reason may hold a host's own words.
  const body = (reason ?? '').slice(0, 200).replace(/[<>&]/g, ' ')
  new Notification({ title: `${title}: ${outcome}`, body }).on('click', () => showPage(`/runs/${id}`)).show()
}

/** Tells of each run that ends while the operator is looking elsewhere. */
export function notifyOfEndedRuns(connection: Connection): void {
  const watched = new Set<number>()
  async function watch(runId: number): Promise<void> {
    watched.add(runId)
    // Refused while nobody is logged in, and then there is nobody to tell.
    const run = await connection.call('runs.wait', { runId }).catch(() => undefined)
    if (run) notify(run)
  }
  connection.subscribe((event) => {
    if (event.topic === 'run' && !watched.has(event.runId)) void watch(event.runId)
  })
}
