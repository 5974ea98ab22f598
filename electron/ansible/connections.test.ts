import { eq } from 'drizzle-orm'
import { expect, test } from 'vitest'
import { connectionChanges } from '../../shared/connection.ts'
import { connections } from '../store/schema/connections.ts'
import { objects } from '../store/schema/topology.ts'
import { scratchStore } from '../store/testing/scratch-store.ts'
import { insertObjects } from '../topology/objects.ts'
import { connectionsOf, setConnections, viewOf } from './connections.ts'

function estate() {
  const store = scratchStore()
  const [one, two] = insertObjects(
    store,
    ['one', 'two'].map((name) => ({ type: 'host', name })),
  ) as [number, number]
  const view = (...ids: number[]) => viewOf(connectionsOf(store, ids).map(({ connection }) => connection))
  return { store, one, two, view }
}

test('a change to many hosts keeps what it does not name, and shows no secret', () => {
  const { store, one, two, view } = estate()
  setConnections(store, [one], { address: 'a.example', port: 2222 })
  setConnections(store, [one, two], { user: 'deploy', password: 'MARK', port: null })
  expect(view(one, two)).toEqual({ settings: { user: 'deploy' }, secrets: ['password'], mixed: ['address'] })
  expect(
    store.db
      .select()
      .from(connections)
      .all()
      .map(({ sealed }) => sealed.includes('MARK')),
  ).toEqual([false, false])
  expect(() => setConnections(store, [one, 99], { user: 'other' })).toThrow('No host has the id 99.')
  expect(view(one).settings).toEqual({ address: 'a.example', user: 'deploy' })
})

test("a duplicate has its original's settings, as they are now", () => {
  const { store, one, two, view } = estate()
  store.db.update(objects).set({ originalId: one }).where(eq(objects.id, two)).run()
  setConnections(store, [one], { port: 2222 })
  expect(view(two).settings).toEqual({ port: 2222 })
  setConnections(store, [two], { port: 22 })
  expect(view(one).settings).toEqual({ port: 22 })
})

test.each([
  { address: '-oProxyCommand=x' },
  { address: 'db:22' },
  { jumpAddress: 'a b' },
  { user: '{{ x }}' },
  { user: 'a"b' },
  { keyFile: 'id_rsa' },
  { password: 'a\nb' },
])('refuses %j', (changes) => expect(connectionChanges.safeParse(changes).success).toBe(false))
