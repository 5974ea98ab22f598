import { z } from 'zod'
import { id } from '../model.ts'
import { taskStatus } from '../status.ts'
import { query } from './method.ts'

const oneHost = z.strictObject({ hostId: id })
const hostRun = z.object({ runId: id, title: z.string(), status: taskStatus, at: z.number() })
export type HostRun = z.infer<typeof hostRun>

export const hostRecordMethods = {
  'hosts.facts': query({
    about: 'The facts last gathered from a host, each as text',
    follows: 'run',
    input: oneHost,
    output: z.object({ gatheredAt: z.number(), facts: z.record(z.string(), z.string()) }).nullable(),
  }),
  'hosts.history': query({
    about: 'The latest 1,000 runs that worked on a host, with its own result in each',
    follows: 'run',
    input: oneHost,
    output: z.array(hostRun),
  }),
  'hosts.askedVaults': query({
    about: "The vault ids whose passwords the hosts' clusters ask for at each launch",
    input: z.strictObject({ hostIds: z.array(id) }),
    output: z.array(z.string()),
  }),
  'hosts.outputs': query({
    about: "What a job's ad-hoc command printed on each host, failures first",
    follows: 'job',
    input: z.strictObject({
      jobId: id,
      /** A part of the host's name or output. */
      search: z.string().default(''),
      limit: z.int().min(1).max(10_000).default(100),
    }),
    output: z.object({
      hosts: z.array(z.object({ id, name: z.string(), status: taskStatus, output: z.string() })),
      total: z.int(),
    }),
  }),
}
