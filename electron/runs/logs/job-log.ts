import type { PlaybookEvent } from '../../ansible/events.ts'
import type { Store } from '../../store/store.ts'
import type { Announcer } from '../announcer.ts'
import { logFilesOf } from './log-index.ts'
import { openLogWriter } from './log-writer.ts'
import { createTaskRecorder } from './task-recorder.ts'

const BATCH_MS = 250

/** All that a running job writes: its text, and the results that belong to it. */
export interface JobLog {
  jobId: number
  write: (text: string) => void
  writeLines: (lines: readonly string[]) => void
  event: (event: PlaybookEvent) => void
  close: () => void
}

export function openJobLog(store: Store, job: { id: number; runId: number }, announce: Announcer['announce']): JobLog {
  const files = logFilesOf(store.dataDir, job)
  const writer = openLogWriter(files)
  const recorder = createTaskRecorder(store, job.id, files)
  const grew = (): void => announce({ topic: 'job', jobId: job.id })
  let batch: NodeJS.Timeout | undefined

  function storeBatch(): void {
    batch = undefined
    try {
      if (recorder.flush()) announce({ topic: 'run', runId: job.runId })
      grew()
    } catch {
      // The results stay in memory for the next batch. If the last one fails too, so does the job.
    }
  }

  return {
    jobId: job.id,
    write(text) {
      writer.write(text)
      grew()
    },
    writeLines(lines) {
      writer.writeLines(lines)
      grew()
    },
    event(event) {
      recorder.note(event, writer.rowCount())
      batch ??= setTimeout(storeBatch, BATCH_MS)
    },
    close() {
      clearTimeout(batch)
      writer.close()
      recorder.abandonRunning()
      recorder.flush()
    },
  }
}
