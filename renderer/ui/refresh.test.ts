import { QueryClient, QueryObserver } from '@tanstack/react-query'
import { expect, test, vi } from 'vitest'
import { refreshOnChange } from './refresh.ts'

/** A watched query whose every fetch waits for the test to answer it. */
function watch(client: QueryClient, queryKey: unknown[]) {
  const fetches: ((answer: string) => void)[] = []
  const queryFn = () => new Promise<string>((answer) => fetches.push(answer))
  const observer = new QueryObserver(client, { queryKey, queryFn, staleTime: Infinity, initialData: 'first' })
  observer.subscribe(() => undefined)
  return { fetches, answer: () => observer.getCurrentResult().data }
}

test('a run event refetches only what follows that run', () => {
  const client = new QueryClient()
  const keys = [
    ['runs.get', { runId: 1 }],
    ['runs.list', {}],
    ['runs.get', { runId: 2 }],
    ['logs.info', { jobId: 1 }],
    ['clusters.list', {}],
  ]
  const watched = keys.map((key) => watch(client, key))
  refreshOnChange(client)({ topic: 'run', runId: 1 })
  expect(watched.map(({ fetches }) => fetches.length)).toEqual([1, 1, 0, 0, 0])
})

test('events during a fetch let it finish, and cause one more', async () => {
  const client = new QueryClient()
  const { fetches, answer } = watch(client, ['clusters.list', {}])
  const changed = refreshOnChange(client)
  for (let count = 0; count < 50; count++) changed({ topic: 'estate' })
  expect(fetches).toHaveLength(1)

  fetches[0]!('second')
  await vi.waitUntil(() => fetches.length === 2, 60_000)
  expect(answer()).toBe('second')
  fetches[1]!('third')
  await vi.waitUntil(() => answer() === 'third', 60_000)
  expect(fetches).toHaveLength(2)
})
