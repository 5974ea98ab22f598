import { z } from 'zod'
import { connectionChanges } from '../connection.ts'
import { id } from '../model.ts'
import { clusterRouting, executionNode, instanceGroup, nodeName } from '../nodes.ts'
import { hostRoute } from '../plan.ts'
import { command, nothing, query } from './method.ts'

const named = z.strictObject({ name: z.string() })
const nodeSettings = {
  enabled: z.boolean().optional(),
  capacityAdjustment: z.number().min(0).max(1).optional(),
  connection: connectionChanges
    .omit({ local: true, become: true, becomeUser: true, becomeMethod: true, becomePassword: true })
    .optional(),
  /** All that the node belongs to. One that does not exist is created. */
  instanceGroups: z.array(nodeName).optional(),
}
const groupSettings = {
  nodes: z.array(z.string()).optional(),
  maxJobs: z.int().min(1).nullish(),
  maxForks: z.int().min(2).nullish(),
}

export const nodeMethods = {
  'nodes.list': query({
    about: 'Execution nodes with their health, capacity and running jobs',
    follows: 'run',
    input: nothing,
    output: z.array(executionNode),
  }),
  'nodes.add': command({
    about: 'Add an execution node and check it',
    access: 'admin',
    input: z.strictObject({ name: nodeName, ...nodeSettings }),
    output: executionNode,
  }),
  'nodes.change': command({
    about: 'Change an execution node, and check it again if its connection changed',
    access: 'admin',
    input: named.extend(nodeSettings),
    output: executionNode,
  }),
  'nodes.remove': command({
    about: 'Remove an execution node that runs no job',
    access: 'admin',
    input: named,
    output: nothing,
  }),
  'nodes.check': command({
    about: 'Probe the health and capacity of the named execution nodes, or of all',
    input: z.strictObject({ names: z.array(z.string()).optional() }),
    output: z.array(executionNode),
  }),
  'nodes.trustKey': command({
    about: "Trust an execution node's refused key, if it still has this fingerprint",
    access: 'admin',
    input: named.extend({ fingerprint: z.string().trim().min(1) }),
    output: executionNode,
  }),
  'instanceGroups.list': query({
    about: 'Instance groups with their capacity and running jobs, the built-in local first',
    follows: 'run',
    input: nothing,
    output: z.array(instanceGroup),
  }),
  'instanceGroups.create': command({
    about: 'Create an instance group',
    access: 'admin',
    input: z.strictObject({ name: nodeName, ...groupSettings }),
    output: nothing,
  }),
  'instanceGroups.change': command({
    about: "Change an instance group's nodes or limits; null lifts a limit",
    access: 'admin',
    input: named.extend(groupSettings),
    output: nothing,
  }),
  'instanceGroups.delete': command({
    about: 'Delete an instance group; jobs that wait for it fail',
    access: 'admin',
    input: named,
    output: nothing,
  }),
  'routing.get': query({
    about: "Where a cluster's jobs run, and why for each host",
    input: z.strictObject({ clusterId: id }),
    output: clusterRouting.extend({ hosts: z.array(hostRoute.extend({ id, instanceGroups: z.array(z.string()) })) }),
  }),
  'routing.set': command({
    about: "Change a cluster's routing variable or default instance groups",
    input: z.strictObject({ clusterId: id, ...clusterRouting.partial().shape }),
    output: nothing,
  }),
  'routing.setHosts': command({
    about: 'Give hosts an instance group of their own; null leaves it to their cluster',
    input: z.strictObject({ hostIds: z.array(id).min(1), instanceGroup: z.string().nullable() }),
    output: nothing,
  }),
}
