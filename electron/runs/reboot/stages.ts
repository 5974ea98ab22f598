import { createHash } from 'node:crypto'
import { setTimeout as pause } from 'node:timers/promises'
import { refuseIfAny } from '../../../shared/problem.ts'
import type { RebootPhase } from '../../../shared/reboot.ts'
import { mappingOf, unsafe } from '../../../shared/value.ts'
import { counted } from '../../../shared/words.ts'
import type { RebootRow } from '../../store/schema/reboots.ts'
import { objectionTo } from './guard.ts'
import { amend } from './ledger.ts'
import { protectedMachines } from './protected-machines.ts'
import { visitHosts, type Reboot, type Visit } from './visit.ts'

const PAUSE_MS = 1000
/** What a try gets that starts when the time is almost up, or after it. */
const LAST_TRY_MS = 30_000
const AS_ROOT = { ansible_become_user: 'root' }

export function inPhase(rows: readonly RebootRow[], ...phases: RebootPhase[]): RebootRow[] {
  return rows.filter(({ phase }) => phases.includes(phase))
}

export function note({ run, log }: Reboot, rows: RebootRow[], changes: Partial<RebootRow>, what: string): void {
  amend(run.store, rows, changes)
  log.writeLines(rows.map(({ host }) => `${host}: ${what}`))
}

export function fail(reboot: Reboot, rows: RebootRow[], trouble: string, phase: RebootPhase = 'failed'): void {
  note(reboot, rows, { phase, trouble, endedAt: Date.now() }, trouble)
}

/** `AbortSignal.timeout` will not do, since it is collected unfired when only `any` refers to it. */
async function until(
  deadline: number,
  { signal }: Reboot,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const overdue = new AbortController()
  const timer = setTimeout(() => overdue.abort(), Math.max(0, deadline - Date.now()))
  await work(AbortSignal.any([signal, overdue.signal])).finally(() => clearTimeout(timer))
}

/** Stores the identity of each host that answers, and fails the others. */
export async function survey(reboot: Reboot, rows: RebootRow[], deadline: number): Promise<void> {
  const heard: Visit['heard'] = (row, result, message) => {
    if (result !== 'ok') return fail(reboot, [row], `Its boot id could not be read. ${message.trim()}`)
    const identity = message.replace(/^up /, '')
    note(reboot, [row], { identity }, `Is up, as ${identity}.`)
  }
  await until(deadline, reboot, (signal) =>
    visitHosts(reboot, { playbook: 'survey.yml', rows, variables: () => AS_ROOT, signal, heard }),
  )
  const silent = inPhase(rows, 'queued').filter(({ identity }) => identity === null)
  fail(reboot, silent, 'Its boot id could not be read. It did not answer.')
}

/** Throws unless every one of the hosts has been identified, and none is a machine that the console depends on. */
export async function refuseUnsafe(
  reboot: Reboot,
  rows: RebootRow[],
  deadline: number,
  summary: string,
): Promise<void> {
  const hostIds = rows.map(({ hostId }) => hostId)
  await until(deadline, reboot, async (signal) => {
    const machines = await protectedMachines(reboot.run, hostIds, signal)
    for (const row of inPhase(rows, 'queued')) {
      const objection = objectionTo(row.identity ?? '', machines)
      if (objection) fail(reboot, [row], objection)
    }
  })
  refuseIfAny(
    inPhase(rows, 'failed').map(({ host, trouble }) => ({ message: `${host}: ${trouble}` })),
    summary,
  )
}

function noteSighting(reboot: Reboot, row: RebootRow, message: string): void {
  const [, seen, detail] = /^(\S*) ?(.*)/s.exec(message)!
  if (seen === 'back') {
    const next = reboot.order.healthCommand === null ? { phase: 'back' as const } : { phase: 'checking' as const }
    note(reboot, [row], { ...next, trouble: null, endedAt: Date.now() }, `Is back, as ${detail}.`)
  } else if (seen === 'down' && row.phase !== 'down') {
    note(reboot, [row], { phase: 'down', trouble: detail }, 'Is down.')
  } else if (seen === 'going-down') {
    note(reboot, [row], { phase: 'going-down', trouble: null }, 'Has been told to reboot, and is still up.')
  }
}

/** With more hosts than forks, one that waited in its fork would keep others from being seen, so each gets one look. */
function look(reboot: Reboot, rows: RebootRow[], signal: AbortSignal, send: boolean): Promise<void> {
  const { jobId, startedAt, deadline } = rows[0]!
  const token = createHash('sha256').update(`${jobId} ${startedAt}`).digest('hex').slice(0, 16)
  const secondsLeft = Math.max(0, Math.ceil((deadline! - Date.now()) / 1000))
  const heardBefore = new Map<RebootRow, string>()
  return visitHosts(reboot, {
    playbook: 'reboot.yml',
    rows,
    signal,
    variables: (named) => ({
      ...AS_ROOT,
      windlass_reboot: {
        identities: mappingOf([...named].map(([name, { identity }]) => [name, identity])),
        mark: `/run/windlass-reboot-${token}`,
        send,
        patience: named.size > reboot.seat.forks ? 0 : secondsLeft,
      },
    }),
    heard(row, result, message) {
      if (result === 'failed') fail(reboot, [row], message.trim())
      else if (result === 'unreachable') noteSighting(reboot, row, `down ${message.trim()}`)
      else if (heardBefore.get(row) !== message) noteSighting(reboot, row, message)
      heardBefore.set(row, message)
    },
  })
}

/** Sends the command to the hosts that have not had it, and waits. Returns those that are not back by the deadline. */
export async function awaitReturn(reboot: Reboot, batch: RebootRow[]): Promise<RebootRow[]> {
  const away = (): RebootRow[] => inPhase(batch, 'going-down', 'down')
  const deadline = batch[0]!.deadline!
  if (away().length > 0 && Date.now() >= deadline) {
    // The time ran out while no console was watching, and the hosts may well have kept to it.
    await until(Date.now() + LAST_TRY_MS, reboot, (signal) => look(reboot, away(), signal, false))
    return away()
  }
  await until(deadline, reboot, async (signal) => {
    while (away().length > 0 && !signal.aborted) {
      await look(reboot, away(), signal, true)
      if (away().length > 0 && !signal.aborted) await pause(PAUSE_MS)
    }
  })
  reboot.signal.throwIfAborted()
  return away()
}

/** Tries the command on each host that is back until it passes there, since services take a while to start. */
export async function checkHealth(reboot: Reboot, batch: RebootRow[], command: string): Promise<void> {
  const { healthSeconds } = reboot.order
  const unproven = (): RebootRow[] => inPhase(batch, 'checking')
  const lastStart = Date.now() + healthSeconds * 1000
  const complaints = new Map<RebootRow, string>()
  const heard: Visit['heard'] = (row, result, message) => {
    if (result === 'ok') note(reboot, [row], { phase: 'back', endedAt: Date.now() }, 'Has passed the health command.')
    else complaints.set(row, message.trim())
  }
  const variables: Visit['variables'] = () => ({ windlass_health_command: unsafe(command) })
  await until(lastStart + LAST_TRY_MS, reboot, async (signal) => {
    while (unproven().length > 0 && Date.now() < lastStart) {
      await visitHosts(reboot, { playbook: 'health.yml', rows: unproven(), variables, signal, heard })
      if (unproven().length > 0) await pause(PAUSE_MS, undefined, { signal: reboot.signal })
    }
  })
  const failure = `The health command did not pass within ${counted(healthSeconds, 'second')}`
  for (const row of unproven()) fail(reboot, [row], `${failure}: ${complaints.get(row) ?? 'no answer'}`, 'unhealthy')
}
