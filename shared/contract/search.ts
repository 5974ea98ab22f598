import { z } from 'zod'
import { id, objectRef, objectType } from '../model.ts'
import { actionMethods } from './actions.ts'
import { query } from './method.ts'

const text = z.string().max(200)

const found = z.object({
  type: z.enum([...objectType.options, 'bundle', 'template', 'workflow', 'run']),
  id,
  name: z.string(),
  /** What tells it from its namesakes: its cluster, version or number. */
  context: z.string(),
})
export type Found = z.infer<typeof found>

export const searchMethods = {
  'search.things': query({
    about: 'Objects, bundles, templates, workflows and recent runs that match every word, best first',
    input: z.strictObject({ text, limit: z.int().min(1).max(200).default(30) }),
    output: z.array(found),
  }),
  'search.targets': query({
    about: 'The given object and those that some word names, each with its actions',
    input: z.strictObject({ text, objectId: id.optional() }),
    output: z.array(
      z.object({
        object: objectRef,
        clusterName: z.string().nullable(),
        isTdp: z.boolean(),
        actions: actionMethods['actions.list'].output,
      }),
    ),
  }),
}
