import type { nodeMethods } from '../../../shared/contract/nodes.ts'
import type { ExecutionNode } from '../../../shared/nodes.ts'
import { Refusal } from '../../../shared/problem.ts'
import { counted } from '../../../shared/words.ts'
import { requireUse } from '../../access/authorise.ts'
import {
  changeInstanceGroup,
  createInstanceGroup,
  deleteInstanceGroup,
  setGroupsOfNode,
} from '../../ansible/remote/instance-groups.ts'
import { addNode, changeNode, nodesNamed, readNodes, removeNode, type NodeChanges } from '../../ansible/remote/nodes.ts'
import { probeNode, trustNodeKey } from '../../ansible/remote/probe.ts'
import { clusterRoutingOf, setClusterRouting, setHostRouting } from '../../planning/placement/cluster-routing.ts'
import { routesOfCluster } from '../../planning/placement/host-routes.ts'
import { listInstanceGroups, listNodes } from '../../runs/node-usage.ts'
import type { Store } from '../../store/store.ts'
import { getObject } from '../../topology/objects.ts'
import type { Context, Handlers } from '../handler.ts'

function nodeView(store: Store, name: string): ExecutionNode {
  const { id } = nodesNamed(store, [name])[0]!
  return listNodes(store).find((node) => node.id === id)!
}

async function saveNode(
  save: typeof addNode,
  { name, instanceGroups, ...changes }: NodeChanges & { name: string; instanceGroups?: string[] },
  { store, runner }: Context,
): Promise<ExecutionNode> {
  store.transaction(() => {
    save(store, name, changes)
    if (instanceGroups) setGroupsOfNode(store, name, instanceGroups)
  })
  const node = nodesNamed(store, [name])[0]!
  if (!node.health || Object.keys(changes.connection ?? {}).length > 0) await probeNode(store, node)
  runner.advance()
  return nodeView(store, name)
}

export const nodeHandlers: Handlers<typeof nodeMethods> = {
  'nodes.list': (_, { store }) => listNodes(store),
  'nodes.add': (input, context) => saveNode(addNode, input, context),
  'nodes.change': (input, context) => saveNode(changeNode, input, context),
  'nodes.remove'({ name }, { store, runner }) {
    const { jobs } = nodeView(store, name)
    if (jobs.length > 0)
      throw new Refusal(
        'conflict',
        `${name} is running ${counted(jobs.length, 'job')}. Disable it, and remove it once it is idle.`,
      )
    removeNode(store, name)
    runner.advance()
    return {}
  },
  async 'nodes.check'({ names }, { store, runner }) {
    await Promise.all((names ? nodesNamed(store, names) : readNodes(store)).map((node) => probeNode(store, node)))
    runner.advance()
    return listNodes(store).filter(({ name }) => names?.includes(name) ?? true)
  },
  async 'nodes.trustKey'({ name, fingerprint }, { store, runner }) {
    await trustNodeKey(store, nodesNamed(store, [name])[0]!, fingerprint)
    runner.advance()
    return nodeView(store, name)
  },
  'instanceGroups.list': (_, { store }) => listInstanceGroups(store),
  'instanceGroups.create'({ name, ...changes }, { store }) {
    createInstanceGroup(store, name, changes)
    return {}
  },
  'instanceGroups.change'({ name, ...changes }, { store, runner }) {
    changeInstanceGroup(store, name, changes)
    runner.advance()
    return {}
  },
  'instanceGroups.delete'({ name }, { store, runner }) {
    deleteInstanceGroup(store, name)
    runner.advance()
    return {}
  },
  'routing.get'({ clusterId }, { store }) {
    const { id } = getObject(store, clusterId, 'cluster')
    return { ...clusterRoutingOf(store, id), hosts: routesOfCluster(store, id) }
  },
  'routing.set'({ clusterId, ...changes }, { store, operator }) {
    const attached = new Set(clusterRoutingOf(store, clusterId).instanceGroups)
    requireUse(store, operator, new Set(changes.instanceGroups).difference(attached))
    setClusterRouting(store, clusterId, changes)
    return {}
  },
  'routing.setHosts'({ hostIds, instanceGroup }, { store, operator }) {
    requireUse(store, operator, instanceGroup === null ? [] : [instanceGroup])
    setHostRouting(store, hostIds, instanceGroup)
    return {}
  },
}
