import { z } from 'zod'
import { concern } from '../concerns.ts'
import { id, objectRef } from '../model.ts'
import { run } from '../run.ts'
import { command, nothing, query } from './method.ts'

const limited = z.strictObject({ limit: z.int().min(1).max(1000).default(5) })
const some = <Item extends z.ZodType>(item: Item): z.ZodObject<{ items: z.ZodArray<Item>; total: z.ZodInt }> =>
  z.object({ items: z.array(item), total: z.int() })
const cluster = z.object({ id, name: z.string() })

export const attentionMethods = {
  'attention.runs': query({
    about: 'Runs under way, and failed or interrupted ones that have not been made good',
    follows: 'run',
    input: limited,
    output: z.object({ failed: some(run), active: some(run) }),
  }),
  'attention.estate': query({
    about: 'Issues, TDP clusters with stale components, and hosts that their last job could not reach',
    input: limited,
    output: z.object({
      issues: some(concern.extend({ clusterName: z.string().nullable() })),
      stale: some(z.object({ cluster, count: z.int() })),
      unreachable: some(z.object({ host: objectRef, clusterName: z.string().nullable(), runId: id, at: z.number() })),
    }),
  }),
  'attention.dismiss': command({
    about: 'Stop listing a failed run as needing attention',
    input: z.strictObject({ runId: id }),
    output: nothing,
  }),
}
