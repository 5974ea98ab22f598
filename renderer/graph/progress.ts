import type { Step, StepType } from '../../shared/plan.ts'
import type { StepProgress } from '../../shared/run.ts'
import type { JobStatus } from '../../shared/status.ts'
import { counted } from '../../shared/words.ts'

/** By step id. A step that is not listed is queued. */
export type Progress = ReadonlyMap<string, StepProgress>

export const stepTypeNames: Record<StepType, string> = {
  ansible: 'Playbook',
  internal: 'Internal script',
  reboot: 'Reboot',
  python: 'Python script',
  sleep: 'Wait',
  run: 'Run',
  noop: 'Noop',
}

const mostTellingFirst: JobStatus[] = [
  'failed',
  'unreachable',
  'running',
  'interrupted',
  'cancelled',
  'queued',
  'no-hosts',
  'not-checked',
  'skipped',
]

export function statusOf(progress: Progress, stepId: string): JobStatus {
  return progress.get(stepId)?.status ?? 'queued'
}

/** The status of a fold: it succeeds only when all its steps have. */
export function combinedStatus(statuses: readonly JobStatus[]): JobStatus {
  return mostTellingFirst.find((status) => statuses.includes(status)) ?? 'success'
}

export function durationOf(step: StepProgress | undefined, now: number): number | null {
  return step?.startedAt ? (step.endedAt ?? now) - step.startedAt : null
}

/** "at most 3 hosts", or nothing for a step that runs on none. */
export function reachOf({ hosts, hostsAtMost }: Step): string {
  return hosts.length === 0 ? '' : `${hostsAtMost ? 'at most ' : ''}${counted(hosts.length, 'host')}`
}
