import { z } from 'zod'
import { id } from '../model.ts'
import { displayName, target } from '../target.ts'
import { command, nothing, query } from './method.ts'

const oneTrigger = z.strictObject({ triggerId: id })

const timetable = z.strictObject({ cron: z.string().trim().max(200), timeZone: z.string().trim().max(100) })
export type Timetable = z.infer<typeof timetable>

/** What sets a trigger off. */
const cause = z.discriminatedUnion('kind', [
  timetable.extend({ kind: z.literal('schedule') }),
  z.strictObject({ kind: z.literal('webhook'), proof: z.enum(['signature', 'token']) }),
  z.strictObject({ kind: z.literal('callback') }),
])
export type Cause = z.infer<typeof cause>

const firing = z.object({
  id,
  at: z.number(),
  outcome: z.enum(['launched', 'skipped', 'missed']),
  runId: id.nullable(),
  reason: z.string().nullable(),
})
export type Firing = z.infer<typeof firing>

const trigger = z.object({
  id,
  name: z.string(),
  enabled: z.boolean(),
  owner: z.string().nullable(),
  cause,
  /** What it launches, in words. */
  runs: z.string(),
  /** Of an enabled schedule. */
  nextAt: z.number().nullable(),
  /** Where a webhook or callback is posted to, on the listener. */
  path: z.string().nullable(),
  lastFiring: firing.nullable(),
})
export type Trigger = z.infer<typeof trigger>

const triggerFields = z.strictObject({
  name: displayName,
  enabled: z.boolean().optional(),
  cause,
  target,
})
export type TriggerFields = z.infer<typeof triggerFields>

const secret = z.string().min(16).max(1000)

const listenerSettings = z.strictObject({
  enabled: z.boolean(),
  address: z.union([z.ipv4(), z.ipv6()], 'Give an IP address, such as 127.0.0.1.'),
  /** 0 takes any free port. */
  port: z.int().min(0).max(65_535),
})
export type ListenerSettings = z.infer<typeof listenerSettings>

const listener = listenerSettings.extend({
  /** Set while it listens. */
  url: z.string().nullable(),
  /** Why it does not listen although it is enabled. */
  problem: z.string().nullable(),
})
export type ListenerState = z.infer<typeof listener>

export const triggerMethods = {
  'triggers.list': query({
    about: 'The schedules, webhooks and provisioning callbacks',
    input: nothing,
    output: z.array(trigger),
  }),
  'triggers.create': command({
    about: 'Create a trigger, as its owner. The secret of a webhook or callback is shown only this once',
    input: triggerFields.extend({ secret: secret.optional() }),
    output: z.object({ trigger, secret: z.string().nullable() }),
  }),
  'triggers.update': command({
    about: 'Change the given fields of a trigger, and become its owner',
    input: triggerFields.partial().extend(oneTrigger.shape),
    output: trigger,
  }),
  'triggers.renewSecret': command({
    about: 'Replace the secret of a webhook or callback, and become its owner',
    input: oneTrigger,
    output: z.object({ secret: z.string() }),
  }),
  'triggers.delete': command({ about: 'Delete a trigger. Its runs stay', input: oneTrigger, output: nothing }),
  'triggers.history': query({
    about: 'What a trigger launched, skipped and missed, newest first',
    input: oneTrigger,
    output: z.array(firing),
  }),
  'triggers.nextTimes': query({
    about: 'The next five times of a cron pattern',
    input: timetable,
    output: z.array(z.number()),
  }),
  'triggers.listener': query({ about: 'The listener for webhooks and callbacks', input: nothing, output: listener }),
  'triggers.setListener': command({
    about: 'Turn the listener on or off, or move it',
    access: 'admin',
    input: listenerSettings.partial(),
    output: listener,
  }),
}
