import { counted, listed } from '../../../shared/words.ts'
import { renewMasters } from '../../ansible/ssh/masters.ts'
import { describeReboot } from '../../planning/reboot/order.ts'
import type { RebootRow } from '../../store/schema/reboots.ts'
import type { Outcome } from '../journal.ts'
import { amend, enterTargets, rebootsOf } from './ledger.ts'
import { awaitReturn, checkHealth, fail, inPhase, refuseUnsafe, survey } from './stages.ts'
import type { Reboot } from './visit.ts'

const namesOf = (rows: RebootRow[]): string[] => rows.map(({ host }) => host)
const failuresAmong = (rows: RebootRow[]): RebootRow[] => inPhase(rows, 'failed', 'unhealthy')

function startClock({ run, order }: Reboot, batch: RebootRow[]): number {
  const startedAt = Date.now()
  if (batch[0]!.deadline === null)
    amend(run.store, batch, { startedAt, deadline: startedAt + order.timeoutSeconds * 1000 })
  return batch[0]!.deadline!
}

/** The first batch answers for every host of the step, so that none is rebooted if one is unfit. */
async function clearBatch(reboot: Reboot, batch: RebootRow[], all: RebootRow[]): Promise<void> {
  const deadline = startClock(reboot, batch)
  if (batch[0] === all[0]) {
    await survey(reboot, all, deadline)
    await refuseUnsafe(reboot, all, deadline, 'No host was rebooted.')
  } else await refuseUnsafe(reboot, batch, deadline, 'No further host was rebooted.')
  // Stored before any command is sent.
  amend(reboot.run.store, batch, { phase: 'going-down' })
  reboot.log.writeLines([`Rebooting ${listed(namesOf(batch), 50)}.`])
}

/** The two warnings are worded as Fuel's orchestrator words them, for those who search its logs. */
function reportAbsent(reboot: Reboot, batch: RebootRow[], late: RebootRow[]): void {
  const { order, log } = reboot
  const time = counted(order.timeoutSeconds, 'second')
  for (const row of late) {
    const lateness =
      row.phase === 'down' ? `It did not come back within ${time}.` : `It did not go down within ${time}.`
    fail(reboot, [row], [lateness, row.trouble].filter(Boolean).join(' '))
  }
  if (late.length > 0) log.writeLines([`Time detection (${order.timeoutSeconds} sec) for node reboot has expired`])
  const absent = namesOf(inPhase(batch, 'failed')).map((name) => JSON.stringify(name))
  if (absent.length > 0)
    log.writeLines([`Reboot command failed for nodes [${absent.join(', ')}]. Check debug output for details`])
}

function timeSummary({ step }: Reboot, { host, phase, startedAt, endedAt }: RebootRow): string {
  const took = new Date(endedAt! - startedAt!).toISOString().slice(11, 19)
  return `Task time summary: ${step.id} with status ${phase === 'back' ? 'successful' : 'error'} on node ${host} took ${took}`
}

async function finishBatch(reboot: Reboot, batch: RebootRow[]): Promise<void> {
  const { run, order, log } = reboot
  // A connection that earlier steps shared may not have noticed that its host went away.
  const late = await awaitReturn(reboot, batch).finally(() => renewMasters(run.store))
  reportAbsent(reboot, batch, late)
  if (order.healthCommand !== null) await checkHealth(reboot, batch, order.healthCommand)
  log.writeLines(batch.map((row) => timeSummary(reboot, row)))
}

function outcomeOf(rows: RebootRow[], stop: string): Outcome {
  const [failed, spared] = [failuresAmong(rows), inPhase(rows, 'queued')]
  const sentences = [
    ...(failed.length > 0 ? [`The reboot failed on ${listed(namesOf(failed))}.`] : []),
    ...failed.slice(0, 3).map(({ host, trouble }) => `${host}: ${trouble}`),
    ...(spared.length > 0 ? [`${stop} Not rebooted: ${listed(namesOf(spared))}.`] : []),
  ]
  return sentences.length > 0 ? { status: 'failed', reason: sentences.join('\n') } : { status: 'success', reason: null }
}

async function roll(reboot: Reboot, rows: RebootRow[]): Promise<Outcome> {
  const { maxFailures } = reboot.order
  const batches = [...Map.groupBy(rows, ({ batch }) => batch).values()]
  // Whoever opens the console long after the fact does not expect hosts to go down.
  const lapsed = (rows.findLast(({ deadline }) => deadline !== null)?.deadline ?? Infinity) <= Date.now()
  let failures = 0
  for (const batch of batches) {
    if (inPhase(batch, 'queued').length > 0) {
      if (failures > maxFailures) return outcomeOf(rows, `The failure budget of ${maxFailures} is exceeded.`)
      if (lapsed) break
      await clearBatch(reboot, batch, rows)
    }
    if (inPhase(batch, 'going-down', 'down', 'checking').length > 0) await finishBatch(reboot, batch)
    failures += failuresAmong(batch).length
  }
  return outcomeOf(rows, 'The deadline passed while Windlass was closed.')
}

/** Carries a reboot out, or carries it on from what an earlier console stored. `preface` opens the log. */
export async function runReboot(reboot: Reboot, preface: string[] = []): Promise<Outcome> {
  const { run, jobId, order, log } = reboot
  const stored = rebootsOf(run.store, jobId)
  if (stored.length > 0) {
    log.writeLines(['Windlass has started again, and resumes the reboot.'])
    return roll(reboot, stored)
  }
  if (order.targets.length === 0) return { status: 'no-hosts', reason: 'No host matched, so none was rebooted.' }
  const rows = enterTargets(run.store, jobId, order)
  log.writeLines([...preface, ...describeReboot(rows.length, order)])
  return roll(reboot, rows)
}
