import type { Readable } from 'node:stream'
import type { Store } from '../store/store.ts'
import type { Mask } from './masking.ts'
import type { Asker } from './pauses.ts'
import type { JobHost, PlaybookJob } from './playbook-job.ts'
import type { PlaybookSinks } from './playbook-output.ts'
import type { StoredNode } from './remote/nodes.ts'
import type { SshRequest } from './ssh/layout.ts'

/** An execution node, and the instance group for which it acts. */
export interface Remote {
  instanceGroup: string
  node: StoredNode
}

export interface PlaybookRun extends PlaybookSinks {
  /** Owner-only. The caller removes it afterwards. */
  privateDir: string
  signal: AbortSignal
  /** The job's share of the forks that all jobs have. Where its project or the job names a number, that holds. */
  mostForks?: number
  /** For testing connections: logs in afresh, and lists the keys that a host offers in this file. */
  keyLogOf?: (host: JobHost) => string
  /** Puts the question of a `pause` to the operator. Without it, such a task fails. */
  ask?: Asker
  /** Where Ansible runs, if not on the console. */
  remote?: Remote
}

/** What starting Ansible takes, on the console or on a node. */
export interface PlaybookLaunch {
  store: Store
  job: PlaybookJob
  run: PlaybookRun
  ssh: SshRequest
  mostForks: number
  mask: Mask
  /** For the callback plugin, which prints it after each report. */
  marker: string
  read: (log: Readable, reports: Readable) => Promise<void>
}
