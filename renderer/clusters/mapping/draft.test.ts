import { expect, test } from 'vitest'
import { choose, deltaOf, drafted } from './draft.ts'

const on = (...hostIds: number[]) => [
  { id: 9, key: 'db.server', displayName: 'server', serviceId: 8, serviceName: 'db', rules: [], hostIds },
]
const hosts = new Set([1, 2, 3])

test('a draft keeps what someone else mapped meanwhile', () => {
  const draft = choose(new Map(), drafted(on(1), hosts, new Map())[0]!, [1, 2, 3], (id) => id === 2)
  expect(deltaOf(drafted(on(1, 3), hosts, draft))).toEqual({
    add: [{ componentId: 9, hostId: 2 }],
    remove: [{ componentId: 9, hostId: 1 }],
  })
})

test('a choice for a host that has left the cluster is no change', () => {
  const draft = choose(new Map(), drafted(on(), hosts, new Map())[0]!, [3], () => true)
  expect(deltaOf(drafted(on(), new Set([1, 2]), draft))).toEqual({ add: [], remove: [] })
})
