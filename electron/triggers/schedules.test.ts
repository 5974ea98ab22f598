import { expect, onTestFinished, test } from 'vitest'
import { newStep } from '../../shared/plan.ts'
import { Refusal } from '../../shared/problem.ts'
import { listAudit } from '../access/audit.ts'
import { createRunner } from '../runs/runner.ts'
import { triggers } from '../store/schema/triggers.ts'
import { scratchStore } from '../store/testing/scratch-store.ts'
import { historyOf } from './firings.ts'
import { createTrigger } from './save.ts'
import { watchSchedules } from './schedules.ts'
import { firstTime, nextTimes } from './timetable.ts'

const at = (time: string) => Date.parse(`2031-03-03T${time}Z`)

/** An hourly schedule, first due at 10:00, of a run whose only step is the given one. */
async function hourly(plan = () => newStep({ id: 'only', title: 'Only', type: 'noop' })) {
  const store = scratchStore()
  const runner = await createRunner(store, {
    plugins: {
      plan: () => ({
        state: null,
        objectId: null,
        plan: { title: 'Hourly', clusterId: null, steps: [plan()], edges: [], warnings: [] },
      }),
      prepare: () => ({ type: 'sleep', seconds: 3600 }),
    },
  })
  onTestFinished(runner.close)
  const cause = { kind: 'schedule', cron: '0 * * * *', timeZone: 'UTC' } as const
  const { id } = createTrigger(store, { name: 'Hourly', cause, target: { request: { kind: 'plugins' } } }, null)
  store.db
    .update(triggers)
    .set({ nextAt: at('10:00:00') })
    .run()

  let now = 0
  let timer
  const clock = { now: () => now, after: (wait, work) => ((timer = { due: now + wait, work }), () => {}) }
  return {
    store,
    history: () => historyOf(store, id).toReversed(),
    open: (time, startedAt = time) => {
      now = at(time)
      return watchSchedules({ store, runner, now: clock.now }, clock, at(startedAt))
    },
    passUntil: async (time) => {
      while (timer.due <= at(time)) {
        now = timer.due
        await timer.work()
      }
    },
    wakeAt: async (time) => {
      now = at(time)
      await timer.work()
    },
  }
}

test('launches once at each time', async () => {
  const { open, passUntil, history } = await hourly()
  open('09:58:30')
  await passUntil('09:59:59')
  expect(history()).toEqual([])
  await passUntil('11:30:00')
  expect(history()).toMatchObject([
    { outcome: 'launched', at: at('10:00:00'), runId: 1 },
    { outcome: 'launched', at: at('11:00:00'), runId: 2 },
  ])
})

test('times that pass while it is closed or asleep are recorded as missed, and not run', async () => {
  const { open, passUntil, wakeAt, history } = await hourly()
  open('10:00:05')
  await wakeAt('13:20:00')
  await passUntil('14:00:00')
  expect(history()).toMatchObject([
    { outcome: 'missed', at: at('10:00:00'), runId: null },
    { outcome: 'missed', at: at('11:00:00'), reason: expect.stringContaining('each time until') },
    { outcome: 'launched', at: at('14:00:00') },
  ])
})

test('a time that came while a command held the data directory of an open app is launched afterwards', async () => {
  const { open, history } = await hourly()
  await open('10:20:00', '09:50:00')()
  expect(history()).toMatchObject([{ outcome: 'launched' }])
})

test('a refusal is a skipped launch with its reason, and the schedule goes on', async () => {
  const { store, open, passUntil, history } = await hourly(() => {
    throw new Refusal('invalid', 'No such group.')
  })
  open('09:59:00')
  await passUntil('11:00:00')
  expect(history()).toMatchObject(Array(2).fill({ outcome: 'skipped', reason: 'No such group.' }))
  expect(listAudit(store, { limit: 1 })).toMatchObject([{ subject: 'schedule Hourly', refusal: 'No such group.' }])
})

test('runs do not pile up behind one that is still under way', async () => {
  const { open, passUntil, history } = await hourly(() => newStep({ id: 'only', title: 'Only', type: 'sleep' }))
  open('09:59:00')
  await passUntil('11:00:00')
  expect(history().map(({ outcome }) => outcome)).toEqual(['launched', 'skipped'])
})

test('times follow the zone through summer time, and bad timetables are refused', () => {
  const times = nextTimes({ cron: '0 9 * * *', timeZone: 'Europe/Paris' }, Date.parse('2031-03-29T00:00Z'), 2)
  expect(times).toEqual([Date.parse('2031-03-29T08:00Z'), Date.parse('2031-03-30T07:00Z')])
  for (const cron of ['', '* * * * * *', '61 * * * *', '0 0 30 2 *', '2040-01-01T10:00:00'])
    expect(() => firstTime({ cron, timeZone: 'UTC' }, 0), cron).toThrow(Refusal)
  expect(() => firstTime({ cron: '* * * * *', timeZone: 'Mars/Base' }, 0)).toThrow(Refusal)
})
