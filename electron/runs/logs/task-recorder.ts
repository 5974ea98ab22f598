import { sql } from 'drizzle-orm'
import type { RowSpan } from '../../../shared/log.ts'
import { mergeSpans } from '../../../shared/row-spans.ts'
import { hasFailed, type TaskStatus } from '../../../shared/status.ts'
import type { HostTotals, PlaybookEvent } from '../../ansible/events.ts'
import { taskResults, tasks } from '../../store/schema/runs.ts'
import { rowsOf } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import type { LogFiles } from './log-index.ts'
import { readRows } from './log-reader.ts'

type Task = typeof tasks.$inferSelect
type Result = typeof taskResults.$inferSelect
type HostEvent = Extract<PlaybookEvent, { host: string }>

/** Ties Ansible's events to the rows of the log, and stores them in batches. */
export interface TaskRecorder {
  /** `rowCount` is that of the log just after the event's own output. */
  note: (event: PlaybookEvent, rowCount: number) => void
  /** Says whether a failure was among what it stored. What could not be stored is kept for the next call. */
  flush: () => boolean
  /** For the end of the job, when hosts may still be at a task. */
  abandonRunning: () => void
}

/** A heading follows a blank line. It is looked for in results too, since Ansible can be set to print it late. */
function headingIn(files: LogFiles, [from, to]: RowSpan): number {
  const rows = readRows(files, from, Math.min(to, from + 200))
  return from + rows.slice(0, -1).findLastIndex(({ text }) => text === '\n') + 1
}

function storeTasks(store: Store, rows: Iterable<Task>): void {
  store.db.run(sql`
    replace into ${tasks} (job_id, position, play, name, row, end_row, started_at, ended_at, counts)
    select value ->> 'jobId', value ->> 'position', value ->> 'play', value ->> 'name', value ->> 'row',
      value ->> 'endRow', value ->> 'startedAt', value ->> 'endedAt', value -> 'counts'
    from ${rowsOf(rows)}`)
}

function storeResults(store: Store, rows: Iterable<Result>): void {
  store.db.run(sql`
    replace into ${taskResults} (job_id, host, task, status, message, diff, retries, row, spans)
    select value ->> 'jobId', value ->> 'host', value ->> 'task', value ->> 'status', value ->> 'message',
      value ->> 'diff', value ->> 'retries', value ->> 'row', value -> 'spans'
    from ${rowsOf(rows)}`)
}

export function createTaskRecorder(store: Store, jobId: number, files: LogFiles): TaskRecorder {
  const allTasks = new Map<number, Task>()
  const running = new Map<string, Result>()
  const failures = new Set<Result>()
  const unsaved = { tasks: new Set<Task>(), results: new Set<Result>() }
  let play = ''
  let printing: Task | undefined
  let rowsSeen = 0

  function count(result: Result, change: 1 | -1): void {
    const task = allTasks.get(result.task)!
    task.counts[result.status] = (task.counts[result.status] ?? 0) + change || undefined
    unsaved.tasks.add(task)
    unsaved.results.add(result)
  }

  function setStatus(result: Result, status: TaskStatus): void {
    count(result, -1)
    result.status = status
    count(result, 1)
  }

  /** A task's rows end where another's begin, even if its results go on, as they do under the free strategy. */
  function extend(task: Task, span: RowSpan): void {
    if (span[0] < span[1] && task.row === task.endRow) {
      task.row = headingIn(files, span)
      printing = task
    }
    if (printing === task) task.endRow = span[1]
    unsaved.tasks.add(task)
  }

  function noteHost(event: HostEvent, span: RowSpan): void {
    const task = allTasks.get(event.task - 1)!
    const key = `${event.task} ${event.host}`
    let result = running.get(key)
    if (!result) {
      result = {
        jobId,
        host: event.host,
        task: task.position,
        status: 'running',
        message: null,
        diff: null,
        retries: 0,
        row: 0,
        spans: [],
      }
      running.set(key, result)
      count(result, 1)
    }
    extend(task, span)
    if (event.type !== 'host-start') result.spans = mergeSpans([...result.spans, span])
    result.row = result.spans[0]?.[0] ?? task.row
    unsaved.results.add(result)
    if (event.type === 'retry') result.retries = event.attempt
    if (event.type !== 'result') return
    running.delete(key)
    setStatus(result, event.status)
    task.endedAt = event.at
    result.diff = event.diff || null
    if (!hasFailed(event.status)) return
    result.message = event.message
    result.row = span[0] < span[1] ? span[0] : result.row
    failures.add(result)
  }

  /** Only the recap tells that a failure was rescued, or an unreachable host ignored. */
  function excuseFailures(totals: Record<string, HostTotals>): void {
    for (const result of failures) {
      if (totals[result.host]?.[result.status === 'failed' ? 'failed' : 'unreachable'] === 0)
        setStatus(result, 'ignored')
    }
    failures.clear()
  }

  return {
    note(event, rowCount) {
      const span: RowSpan = [rowsSeen, rowCount]
      rowsSeen = rowCount
      if (event.type === 'play') play = event.name
      else if (event.type === 'stats') excuseFailures(event.hosts)
      else if (event.type === 'task') {
        const { name, at: startedAt } = event
        const task = {
          jobId,
          position: event.task - 1,
          play,
          name,
          row: rowCount,
          endRow: rowCount,
          startedAt,
          endedAt: null,
          counts: {},
        }
        allTasks.set(task.position, task)
        extend(task, span)
      } else if (event.type !== 'no-hosts') noteHost(event, span)
    },
    flush() {
      if (unsaved.tasks.size === 0) return false
      store.transaction(() => {
        storeTasks(store, unsaved.tasks)
        storeResults(store, unsaved.results)
      })
      const hadFailure = unsaved.results.values().some(({ message }) => message !== null)
      unsaved.tasks.clear()
      unsaved.results.clear()
      return hadFailure
    },
    abandonRunning() {
      for (const result of running.values()) setStatus(result, 'interrupted')
    },
  }
}
