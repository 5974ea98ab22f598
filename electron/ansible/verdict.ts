import { stripVTControlCharacters } from 'node:util'
import { listed } from '../../shared/words.ts'
import type { HostTotals, PlaybookEvent } from './events.ts'
import type { ProcessOutcome } from './run-process.ts'
import { diagnose } from './ssh/diagnosis.ts'

const TAIL_LENGTH = 20_000

export interface PlaybookOutcome {
  status: 'success' | 'no-hosts' | 'failed' | 'unreachable' | 'cancelled'
  /** A sentence for the operator; null after a plain success. */
  reason: string | null
  /** Empty if Ansible did not reach its recap. */
  hosts: Record<string, HostTotals>
  /** The hosts that got to the end of the playbook. */
  finished?: string[]
  exitCode: number | null
}

/** What a job has shown so far. Ansible's exit status alone is ambiguous: 0 may mean that nothing ran, 4 a typo. */
export interface Evidence {
  plays: string[]
  playsWithoutHosts: string[]
  lastFailures: Map<string, string>
  totals?: Record<string, HostTotals>
  finished?: string[]
  /** The end of the output since the last event, where Ansible prints an error of its own. */
  tail: string
}

export function noEvidence(): Evidence {
  return { plays: [], playsWithoutHosts: [], lastFailures: new Map(), tail: '' }
}

export function noteOutput(evidence: Evidence, text: string): void {
  evidence.tail = (evidence.tail + text).slice(-TAIL_LENGTH)
}

export function noteEvent(evidence: Evidence, event: PlaybookEvent): void {
  evidence.tail = ''
  if (event.type === 'play') evidence.plays.push(event.name)
  else if (event.type === 'no-hosts') evidence.playsWithoutHosts.push(evidence.plays.at(-1) ?? '')
  else if (event.type === 'stats') Object.assign(evidence, { totals: event.hosts, finished: event.finished })
  else if (event.type === 'result' && (event.status === 'failed' || event.status === 'unreachable')) {
    const diagnosis = event.status === 'unreachable' ? diagnose(event.message, {}) : undefined
    evidence.lastFailures.set(event.host, diagnosis?.message ?? event.message)
  }
}

function ownError(tail: string): string | undefined {
  const text = stripVTControlCharacters(tail)
  return [...text.matchAll(/^(?:ERROR[!:]|\[ERROR\]:|ansible-playbook: error:) *(.+)/gm)].at(-1)?.[1]
}

function blame(verb: string, hosts: string[], { lastFailures }: Evidence): string {
  const message = lastFailures.get(hosts[0]!)?.trim().replace(/\s+/g, ' ').slice(0, 300)
  return `${verb} ${listed(hosts, 4)}${message ? `: ${message}` : '.'}`
}

function verdictOn(ending: ProcessOutcome, evidence: Evidence): Pick<PlaybookOutcome, 'status' | 'reason'> {
  const { plays, playsWithoutHosts, totals } = evidence
  if (ending.status === 'cancelled') {
    return { status: 'cancelled', reason: 'Cancelled. A command that was already sent may still finish on its host.' }
  }
  if (ending.status === 'success') {
    if (!totals) return { status: 'failed', reason: 'Ansible ended without running the playbook.' }
    if (playsWithoutHosts.length === 0) return { status: 'success', reason: null }
    const status = playsWithoutHosts.length === plays.length ? 'no-hosts' : 'success'
    return { status, reason: `No host matched: ${listed(playsWithoutHosts, 4)}.` }
  }
  const hostsThat = (count: keyof HostTotals): string[] =>
    Object.keys(totals ?? {}).filter((host) => totals![host]![count])
  const [failed, unreachable] = [hostsThat('failed'), hostsThat('unreachable')]
  if (failed.length > 0) return { status: 'failed', reason: blame('Failed on', failed, evidence) }
  if (unreachable.length > 0) return { status: 'unreachable', reason: blame('Could not reach', unreachable, evidence) }
  return { status: 'failed', reason: ownError(evidence.tail) ?? ending.reason }
}

export function judge(ending: ProcessOutcome, evidence: Evidence): PlaybookOutcome {
  return {
    ...verdictOn(ending, evidence),
    hosts: evidence.totals ?? {},
    finished: evidence.finished,
    exitCode: ending.exitCode,
  }
}
