import { eq, lte } from 'drizzle-orm'
import type { Timetable } from '../../shared/contract/triggers.ts'
import { formatInZone } from '../../shared/trigger-words.ts'
import { triggers, type TriggerRow } from '../store/schema/triggers.ts'
import { fire, refuseIfUnderWay, type Engine } from './fire.ts'
import { recordFiring } from './firings.ts'
import { nextTimes } from './timetable.ts'

const MINUTE_MS = 60_000

export interface Clock {
  now: () => number
  /** Returns the function that calls it off. */
  after: (milliseconds: number, work: () => Promise<void>) => () => void
}

export const systemClock: Clock = {
  now: Date.now,
  after(milliseconds, work) {
    const timer = setTimeout(work, milliseconds)
    return () => clearTimeout(timer)
  },
}

/** One record for a whole absence, however many times fell into it. */
function recordMissed({ store }: Engine, schedule: TriggerRow, timetable: Timetable, watchedSince: number): void {
  const at = schedule.nextAt!
  const [second = Infinity] = nextTimes(timetable, at, 1)
  const others =
    second < watchedSince ? `, as at each time until ${formatInZone(watchedSince, timetable.timeZone)}` : ''
  const reason = `Windlass was closed or asleep${others}.`
  recordFiring(store, { triggerId: schedule.id, at, outcome: 'missed', reason })
}

/** Moves the schedule past `now`, and says whether one of the times passed is to be launched. */
function advance(engine: Engine, schedule: TriggerRow, now: number, watchedSince: number): boolean {
  const { store } = engine
  const timetable = schedule.cause as Timetable
  const [firstWatched = Infinity] = nextTimes(timetable, Math.max(schedule.nextAt!, watchedSince) - 1, 1)
  const [nextAt = null] = nextTimes(timetable, now, 1)
  store.transaction(() => {
    if (schedule.nextAt! < watchedSince) recordMissed(engine, schedule, timetable, watchedSince)
    store.db.update(triggers).set({ nextAt }).where(eq(triggers.id, schedule.id)).run()
  })
  return firstWatched <= now
}

async function fireDue(engine: Engine, now: number, watchedSince: number): Promise<void> {
  const due = engine.store.db.select().from(triggers).where(lte(triggers.nextAt, now)).all()
  // Settled one by one, so that trouble with one schedule holds up no other.
  await Promise.allSettled(
    due.map(async (schedule) => {
      if (!advance(engine, schedule, now, watchedSince)) return
      await fire(engine, schedule, (saved) => {
        refuseIfUnderWay(engine, schedule)
        return saved
      })
    }),
  )
}

/**
 * Looks at the schedules now and as each minute begins. Times before `since`, when this process started, were missed;
 * a later one is still launched, though a command may have held the data directory meanwhile. Returns how to stop.
 */
export function watchSchedules(engine: Engine, clock: Clock, since: number): () => Promise<void> {
  let watchedSince = since
  let lookedAt = clock.now()
  let callOff: () => void
  let firing: Promise<unknown> = Promise.resolve()

  async function look(): Promise<void> {
    const now = clock.now()
    const slept = now - lookedAt > 2 * MINUTE_MS
    if (slept) watchedSince = now - MINUTE_MS
    lookedAt = now
    callOff = clock.after(MINUTE_MS - (now % MINUTE_MS), look)
    firing = Promise.allSettled([firing, fireDue(engine, now, watchedSince)]).then(() => {})
    await firing
  }

  void look()
  return async () => {
    callOff()
    await firing
  }
}
