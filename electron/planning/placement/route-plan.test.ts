import { expect, test } from 'vitest'
import { newStep, type Plan } from '../../../shared/plan.ts'
import { createInstanceGroup } from '../../ansible/remote/instance-groups.ts'
import { scratchStore } from '../../store/testing/scratch-store.ts'
import { addHosts } from '../../topology/add-hosts.ts'
import { createCluster } from '../../topology/clusters.ts'
import { setClusterRouting, setHostRouting } from './cluster-routing.ts'
import { placeNewcomers, routePlan } from './route-plan.ts'

test('a host that joins during a run may use only the instance groups that were checked', () => {
  const store = scratchStore()
  for (const name of ['dc1', 'dc2']) createInstanceGroup(store, name)
  const clusterId = createCluster(store, { name: 'prod' })
  const add = (name: string) => ({ name, id: addHosts(store, { text: name, clusterId }).createdIds[0]! })
  const first = add('h1')
  const steps = [newStep({ id: 's', title: 's', type: 'ansible', hosts: ['h1'], hostsAtMost: true })]
  const unrouted: Plan = { title: '', clusterId, steps, edges: [], warnings: [] }
  setClusterRouting(store, clusterId, { instanceGroups: ['dc1'] })
  const routed = routePlan(store, unrouted, false)
  const late = add('h2')
  const place = (plan: Plan) => placeNewcomers(store, plan, plan.steps[0]!, [first, late])

  expect(place(routed).get(routed.steps[0]!.buckets[0])).toEqual(['h2'])
  expect(() => place(unrouted)).toThrow('come to need dc1 for h2')
  setHostRouting(store, [first.id, late.id], 'dc2')
  expect(() => place(routed)).toThrow('come to need dc2 for h2, which was not checked at launch')
})
