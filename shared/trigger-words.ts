import type { Cause, ListenerState } from './contract/triggers.ts'

export function describeCause(cause: Cause): string {
  if (cause.kind === 'schedule') return `${cause.cron} (${cause.timeZone})`
  if (cause.kind === 'callback') return 'A host calls back'
  return cause.proof === 'signature' ? 'Signed webhook' : 'Token webhook'
}

export function describeListener({ url, problem }: ListenerState): string {
  return url ? `Listening on ${url}` : (problem ?? 'The listener is off, so no webhook or callback arrives.')
}

export function formatInZone(at: number, timeZone: string): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short', timeZone })
}
