import { and, eq, gt } from 'drizzle-orm'
import { LOCAL, type ExecutionNode, type InstanceGroup } from '../../shared/nodes.ts'
import { viewOf } from '../ansible/connections.ts'
import { readInstanceGroups } from '../ansible/remote/instance-groups.ts'
import { capacityOf, connectionOfNode, isHealthy, readNodes } from '../ansible/remote/nodes.ts'
import { jobs, runs } from '../store/schema/runs.ts'
import type { Store } from '../store/store.ts'
import { readLimits } from './limits.ts'
import { loadOf } from './node-choice.ts'

type RunningJob = ExecutionNode['jobs'][number] & { node: string | null; forks: number }

function runningJobs(store: Store): RunningJob[] {
  const { id, runId, instanceGroup, node, forks } = jobs
  return store.db
    .select({ id, runId, instanceGroup, node, forks, title: runs.title })
    .from(runs)
    .innerJoin(jobs, eq(runId, runs.id))
    .where(and(eq(runs.status, 'running'), eq(jobs.status, 'running'), gt(forks, 0)))
    .all()
}

export function listNodes(store: Store): ExecutionNode[] {
  const groups = [...readInstanceGroups(store).values()]
  const running = Map.groupBy(runningJobs(store), ({ node }) => node)
  return readNodes(store).map((node) => {
    const { id, name, enabled, capacityAdjustment, health } = node
    const own = running.get(name) ?? []
    return {
      id,
      name,
      enabled,
      capacityAdjustment,
      health,
      instanceGroups: groups.filter(({ nodes }) => nodes.some((member) => member.id === id)).map((group) => group.name),
      connection: viewOf([connectionOfNode(store, node)]),
      capacity: capacityOf(node),
      used: loadOf(own),
      jobs: own,
    }
  })
}

export function listInstanceGroups(store: Store): InstanceGroup[] {
  const running = Map.groupBy(runningJobs(store), ({ instanceGroup }) => instanceGroup)
  const limits = readLimits(store)
  const here = running.get(LOCAL) ?? []
  const local = {
    name: LOCAL,
    nodes: [],
    maxJobs: limits.jobs,
    maxForks: limits.forks,
    healthyNodes: 0,
    capacity: limits.forks,
    used: here.reduce((used, { forks }) => used + forks, 0),
    jobs: here,
  }
  const stored = [...readInstanceGroups(store).values()].map(({ name, nodes, maxJobs, maxForks }) => {
    const healthy = nodes.filter((node) => node.enabled && isHealthy(node))
    const own = running.get(name) ?? []
    return {
      name,
      maxJobs,
      maxForks,
      nodes: nodes.map((node) => node.name),
      healthyNodes: healthy.length,
      capacity: Math.min(
        maxForks ?? Infinity,
        healthy.reduce((sum, node) => sum + capacityOf(node), 0),
      ),
      used: loadOf(own),
      jobs: own,
    }
  })
  return [local, ...stored]
}
