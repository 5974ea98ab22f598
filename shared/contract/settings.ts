import { z } from 'zod'
import { command, nothing, query } from './method.ts'

const installation = z.object({
  /** Its `ansible-playbook`. */
  path: z.string(),
  version: z.string().nullable(),
  python: z.string().nullable(),
  /** Why it cannot be used. */
  problem: z.string().nullable(),
})
export type Installation = z.infer<typeof installation>

export const settingsMethods = {
  'settings.get': query({
    about: 'The settings of the console, and where it keeps its data',
    input: nothing,
    output: z.object({
      dataDir: z.string(),
      keyLocation: z.enum(['keychain', 'file']),
      knownHostsFile: z.string(),
      /** The `ansible-playbook` that jobs use. Null if there is none. */
      ansible: z.string().nullable(),
      /** It was chosen, rather than found. */
      ansibleChosen: z.boolean(),
      mostForks: z.int(),
    }),
  }),
  'settings.change': command({
    about: 'Choose an Ansible (null takes the first one found), or limit how many hosts a job works on at once',
    access: 'admin',
    input: z.strictObject({
      ansible: z.string().trim().min(1).nullish(),
      mostForks: z.int().min(1).max(1000).optional(),
    }),
    output: nothing,
  }),
  'settings.listAnsibles': query({
    about: 'The installations of Ansible on this machine, with their versions',
    input: nothing,
    output: z.array(installation),
  }),
  'settings.searchAgain': command({
    about: 'Look for installations of Ansible afresh',
    input: nothing,
    output: nothing,
  }),
}
