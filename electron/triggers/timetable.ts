import { Cron } from 'croner'
import type { Timetable } from '../../shared/contract/triggers.ts'
import { messageOf, Refusal } from '../../shared/problem.ts'

const CRON_REMEDY = 'Give minute, hour, day, month and weekday, such as "30 2 * * mon-fri".'

function refuse(field: keyof Timetable, message: string, remedy: string): never {
  throw new Refusal('invalid', 'The schedule cannot be used.', [{ field, message, remedy }])
}

function parse({ cron, timeZone }: Timetable): Cron {
  try {
    Intl.DateTimeFormat(undefined, { timeZone })
  } catch {
    refuse('timeZone', `“${timeZone}” is not a time zone.`, 'Give one such as Europe/Paris or UTC.')
  }
  // Croner would take a date as a single time.
  if (cron.includes(':')) refuse('cron', 'A cron pattern has no colon.', CRON_REMEDY)
  try {
    return new Cron(cron, { timezone: timeZone, mode: '5-part' })
  } catch (error) {
    const message = messageOf(error).replace(/^CronPattern: /, '')
    return refuse('cron', message, CRON_REMEDY)
  }
}

/** Up to `count` times that are later than `after`. */
export function nextTimes(timetable: Timetable, after: number, count: number): number[] {
  return parse(timetable).nextRuns(count, new Date(after)).map(Number)
}

export function firstTime(timetable: Timetable, after: number): number {
  return nextTimes(timetable, after, 1)[0] ?? refuse('cron', 'That time never comes.', 'Check the day and the month.')
}
