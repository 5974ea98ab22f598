import { eq } from 'drizzle-orm'
import { text } from 'node:stream/consumers'
import { instanceGroupsOf } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import { readInstanceGroups } from '../../ansible/remote/instance-groups.ts'
import { readNodes, type StoredNode } from '../../ansible/remote/nodes.ts'
import { visitNode } from '../../ansible/remote/session.ts'
import { remotesOf } from '../../planning/placement/host-routes.ts'
import { ownBootId } from '../../platform/boot-id.ts'
import { jobs } from '../../store/schema/runs.ts'
import type { Store } from '../../store/store.ts'
import type { StoredRun } from '../stored-run.ts'
import type { Protected } from './guard.ts'

async function identify(store: Store, node: StoredNode, isBusy: boolean, abandon: AbortSignal): Promise<Protected[]> {
  let answer = ''
  const { trouble } = await visitNode(store, node, {
    args: ['boot-id'],
    abandon,
    async talk(input, output) {
      input.end()
      answer = await text(output)
    },
  })
  const bootId = /<boot-id ([0-9a-f-]{36})>/.exec(answer)?.[1]
  if (bootId) return [{ bootId, role: `the execution node ${node.name}` }]
  // An idle node that cannot be reached takes no job either.
  if (!isBusy) return []
  throw new Refusal('unavailable', `The execution node ${node.name} could not be told from the hosts. ${trouble}`)
}

/** The console, the nodes that this run may use, and those on which any run has a job. */
export async function protectedMachines(
  { store, plan }: StoredRun,
  hostIds: number[],
  signal: AbortSignal,
): Promise<Protected[]> {
  const working = store.db.select({ node: jobs.node }).from(jobs).where(eq(jobs.status, 'running')).all()
  const carrying = [...remotesOf(store, hostIds).values()]
  const busy = new Set([...working.map(({ node }) => node), ...carrying.map(({ node }) => node.name)])
  const groups = readInstanceGroups(store)
  const usable = new Set(instanceGroupsOf(plan).flatMap((name) => groups.get(name)?.nodes.map(({ id }) => id) ?? []))
  const nodes = readNodes(store).filter(({ id, name, enabled }) => busy.has(name) || (enabled && usable.has(id)))
  const identified = await Promise.all(nodes.map((node) => identify(store, node, busy.has(node.name), signal)))
  return [{ bootId: ownBootId(), role: 'the machine that Windlass runs on' }, ...identified.flat()]
}
