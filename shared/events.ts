/** Pushed to every client. An event carries no data: it only says which answers may be out of date. */
export type ChangeEvent =
  /** Anything stored may have changed. */
  | { topic: 'estate' }
  /** A run or one of its jobs made progress. */
  | { topic: 'run'; runId: number }
  /** A job's log or task results grew. */
  | { topic: 'job'; jobId: number }
