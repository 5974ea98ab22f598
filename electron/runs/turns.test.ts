import { expect, test } from 'vitest'
import { createTurns } from './turns.ts'

function estate() {
  const turns = createTurns()
  const working = new Set<number>()
  const claim = (id, machineIds, peers?: string) =>
    turns.claim(
      { id, title: 'Test', peers, isWorking: () => working.has(id) },
      machineIds.map((machine) => ({ id: machine, name: `m${machine}` })),
    )
  return { turns, working, claim, free: (...ids) => ids.filter((id) => turns.blockerOf(id) === undefined) }
}

test('a run that gains a machine waits for its holder, even one launched later', () => {
  const { turns, claim, free } = estate()
  claim(1, [1])
  claim(2, [2])
  claim(1, [1, 2])
  expect(turns.blockerOf(1)).toBe('run 2 (Test), which works on m2')
  turns.leave(2)
  expect(free(1)).toEqual([1])
})

test('a gain that would close a circle of waiting runs goes first, once the jobs under way have ended', () => {
  const { turns, working, claim, free } = estate()
  claim(1, [1])
  claim(2, [1, 2])
  claim(3, [3])
  working.add(3)
  claim(3, [2])
  claim(1, [3])
  expect(free(1, 2, 3)).toEqual([])
  working.delete(3)
  expect(free(1, 2, 3)).toEqual([1])
  turns.leave(1)
  expect(free(2, 3)).toEqual([2])
})

test('peers do not wait for each other', () => {
  const { claim, free } = estate()
  claim(1, [1], 'prod')
  claim(2, [1], 'prod')
  claim(3, [1], 'umbrella')
  expect(free(1, 2, 3)).toEqual([1, 2])
})
