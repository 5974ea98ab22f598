import { z } from 'zod'
import { id, objectRef } from './model.ts'
import { counted } from './words.ts'

/** Something that needs attention. Issues and locks block actions; flags only inform. */
export const concern = z.object({
  kind: z.enum(['issue', 'lock', 'flag']),
  /** An issue's cause (`config`, `service`, `requirement`, `host-component`, `import`), or a lock's or flag's name. */
  name: z.string(),
  reason: z.string(),
  /** The object that it was raised on, from which it spreads. */
  owner: objectRef,
  /** The page and tab where it is put right. */
  remedy: z.object({
    object: objectRef,
    tab: z.enum(['overview', 'services', 'mapping', 'configuration', 'imports', 'runs']),
  }),
  /** The run that holds it. */
  runId: id.nullable(),
})
export type Concern = z.infer<typeof concern>

export function blocksActions({ kind }: Concern): boolean {
  return kind !== 'flag'
}

export const concernCounts = z.object({ issue: z.int(), lock: z.int(), flag: z.int() })
export type ConcernCounts = z.infer<typeof concernCounts>

export function countConcerns(concerns: readonly Concern[] = []): ConcernCounts {
  const counts = { issue: 0, lock: 0, flag: 0 }
  for (const { kind } of concerns) counts[kind] += 1
  return counts
}

/** "2 issues, 1 lock", or nothing. */
export function describeCounts(counts: ConcernCounts): string {
  return Object.entries(counts)
    .flatMap(([kind, count]) => (count > 0 ? counted(count, kind) : []))
    .join(', ')
}
