import { createHash, timingSafeEqual } from 'node:crypto'
import { explainFailure, type Result } from '../../shared/problem.ts'

/** A request to the listener, read whole. */
export interface Incoming {
  address: string
  header: (name: string) => string | undefined
  body: Buffer
}

export interface Answer {
  status: number
  body: { runId?: number | null; message?: string; error?: string }
}

/** The same for a wrong secret as for no such trigger, so that a stranger learns nothing. */
export const FORBIDDEN: Answer = { status: 403, body: { error: 'No enabled trigger here has that secret.' } }

/** Takes the same time wherever the texts differ. Hashing first makes their lengths equal. */
export function isSameSecret(given: string, wanted: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest()
  return timingSafeEqual(digest(given), digest(wanted))
}

export function answerOf(result: Result<{ runId: number }>): Answer {
  return result.ok
    ? { status: 202, body: { runId: result.value.runId } }
    : { status: 400, body: { error: explainFailure(result.error) } }
}
