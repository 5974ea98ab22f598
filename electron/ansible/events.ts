import type { TaskStatus } from '../../shared/status.ts'

export interface HostTotals {
  ok: number
  changed: number
  failed: number
  unreachable: number
  skipped: number
  rescued: number
  ignored: number
}

interface OnHost {
  /** The `task` of an earlier `task` event. */
  task: number
  host: string
}

/** By name, without `ansible_`. A list or mapping is JSON text. */
export type Facts = Record<string, string>

/** What a result may carry for the host's own records. */
interface Findings {
  facts?: Facts
  /** Of an ad-hoc command. */
  output?: string
}

type EndStatus = Exclude<TaskStatus, 'running'>

/** What the callback plugin reports. */
export type Report =
  | { type: 'play'; name: string }
  /** The play just reported matched no host. */
  | { type: 'no-hosts' }
  /** Tasks are numbered from 1 as they start. `path` is `file:line`. */
  | { type: 'task'; task: number; name: string; action: string; path: string; handler: boolean }
  | ({ type: 'host-start' } & OnHost)
  /** Output of a task that has not ended on the host: a loop's item or a diff. */
  | ({ type: 'progress'; status: EndStatus } & OnHost)
  | ({ type: 'retry'; attempt: number; retries: number } & OnHost)
  /** `message` and `diff` are empty when there is none. */
  | ({
      type: 'result'
      status: EndStatus
      message: string
      diff: string
      seconds: number
      attempts: number
    } & Findings &
      OnHost)
  /** Totals so far, after each playbook. `finished` are the hosts that got to its end. */
  | { type: 'stats'; hosts: Record<string, HostTotals>; finished?: string[] }

export type PlaybookEvent = Report & {
  /** Milliseconds since the epoch. */
  at: number
  /** How many of the lines that were output last belong to this event. */
  lines: number
}
