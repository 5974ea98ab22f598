import { z } from 'zod'
import { command, nothing, query } from './method.ts'

const path = z.string().startsWith('/', 'Give the full path.')
const logDays = z.int().min(1).max(36_500).nullable()

export const backupMethods = {
  'backups.create': command({
    about: 'Write the database, bundles, logs and host keys to one file, with the secrets under a passphrase',
    access: 'admin',
    input: z.strictObject({ path, passphrase: z.string().min(10, 'Use at least 10 characters.') }),
    output: z.object({ bytes: z.int() }),
  }),
  'backups.restore': command({
    about: "Replace the console's data with a backup. What it replaces is kept under backups/",
    access: 'admin',
    input: z.strictObject({ path, passphrase: z.string() }),
    output: nothing,
  }),
  'logs.retention': query({
    about: 'For how many days logs are kept; null is for ever',
    input: nothing,
    output: z.object({ days: logDays }),
  }),
  'logs.setRetention': command({
    about: 'Prune the logs of runs that ended more than so many days ago, now and from now on; null keeps them all',
    access: 'admin',
    input: z.strictObject({ days: logDays }),
    output: z.object({ pruned: z.int() }),
  }),
}
