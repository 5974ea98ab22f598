import { z } from 'zod'
import { id } from '../model.ts'
import { counted } from '../words.ts'
import { command, nothing, query } from './method.ts'

/** The hosts that stand for some machines in one cluster, by id. */
const duplication = z.object({
  created: z.array(id),
  /** Duplicates that were there already. */
  present: z.array(id),
  /** Originals that the cluster holds itself. */
  owned: z.array(id),
})
export type Duplication = z.infer<typeof duplication>

export function describeDuplication({ created, present, owned }: Duplication, cluster: string): string {
  const known = present.length + owned.length
  const made = `Created ${counted(created.length, 'duplicate')} in ${cluster}`
  return known === 0
    ? `${made}.`
    : `${made}, which already had ${counted(known, 'of the machines', 'of the machines')}.`
}

const hostRecord = z.object({ id, name: z.string(), cluster: z.object({ id, name: z.string() }).nullable() })
export type HostRecord = z.infer<typeof hostRecord>

/** Originals in one cluster that have duplicates in another. A null source holds the hosts that are in no cluster. */
const sharing = z.object({ sourceId: id.nullable(), targetId: id, hostCount: z.int() })
export type Sharing = z.infer<typeof sharing>

export const duplicateMethods = {
  'duplicates.create': command({
    about: 'Give a cluster a duplicate of each of these machines that it lacks',
    input: z.strictObject({ clusterId: id, hostIds: z.array(id).min(1) }),
    output: duplication,
  }),
  'duplicates.remove': command({
    about: 'Unmap and delete duplicates; their originals stay',
    input: z.strictObject({ hostIds: z.array(id).min(1) }),
    output: nothing,
  }),
  'duplicates.ofHost': query({
    about: "A host's original, which may be the host itself, and all duplicates of that",
    input: z.strictObject({ hostId: id }),
    output: z.object({ original: hostRecord, duplicates: z.array(hostRecord) }),
  }),
  'duplicates.sharing': query({
    about: 'Which clusters hold duplicates of the hosts of which others',
    input: nothing,
    output: z.array(sharing),
  }),
  'duplicates.between': query({
    about: 'The duplicates in one cluster of the hosts of another, or with a null sourceId of hosts in none',
    input: z.strictObject({ sourceId: id.nullable(), targetId: id }),
    output: z.array(z.object({ id, name: z.string(), originalName: z.string() })),
  }),
}
