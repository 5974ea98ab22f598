import { expect, test } from 'vitest'
import { nextWords } from './completion.ts'
import { buildProgram } from './program.ts'

test('commands, options and their choices complete', async () => {
  const program = await buildProgram()
  expect(nextWords(program, ['--json'], 'bun')).toEqual(['bundle'])
  expect(nextWords(program, ['bundle'], 'va')).toEqual(['validate'])
  expect(nextWords(program, ['action', 'run', 'install'], '--pre')).toEqual(['--preview'])
  expect(nextWords(program, ['operator', 'add', '--role'], '')).toEqual(['viewer', 'operator', 'admin'])
  expect(nextWords(program, ['--data-dir'], '')).toEqual([])
})
