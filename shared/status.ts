import { z } from 'zod'

export const runStatus = z.enum(['queued', 'running', 'success', 'failed', 'cancelled', 'interrupted'])
export type RunStatus = z.infer<typeof runStatus>

/**
 * `no-hosts` is a playbook that ended well but matched no host, and `not-checked` a step that a check left out. Later
 * steps run after both, yet neither reads as a success.
 */
export const jobStatus = z.enum([
  'queued',
  'running',
  'success',
  'no-hosts',
  'not-checked',
  'failed',
  'unreachable',
  'skipped',
  'cancelled',
  'interrupted',
])
export type JobStatus = z.infer<typeof jobStatus>

/** The result of one task on one host. It is `interrupted` if the job ended first. */
export const taskStatus = z.enum([
  'running',
  'ok',
  'changed',
  'failed',
  'ignored',
  'unreachable',
  'skipped',
  'interrupted',
])
export type TaskStatus = z.infer<typeof taskStatus>

export function hasEnded(status: RunStatus | JobStatus): boolean {
  return status !== 'queued' && status !== 'running'
}

export const failingStatuses = ['failed', 'unreachable'] satisfies (JobStatus & TaskStatus)[]

export function hasFailed(status: JobStatus | TaskStatus): boolean {
  return failingStatuses.some((failing) => failing === status)
}
