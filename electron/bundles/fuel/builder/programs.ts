import { execa, type Options } from 'execa'
import { basename } from 'node:path'
import { Refusal } from '../../../../shared/problem.ts'

const LINES_SHOWN = 20

/** Returns what the program printed. `whenAbsent` says why it is needed and how to get it. */
export async function runProgram(
  [file, ...args]: [string, ...string[]],
  options: Pick<Options, 'cwd' | 'env'>,
  whenAbsent: string,
): Promise<string> {
  const result = await execa(file, args, {
    ...options,
    stdin: 'ignore',
    all: true,
    reject: false,
    stripFinalNewline: false,
  })
  if (!result.failed) return result.stdout
  if (result.code === 'ENOENT') throw new Refusal('unavailable', `${basename(file)} cannot be started. ${whenAbsent}`)
  const lastLines = (result.all || result.shortMessage!).trim().split('\n').slice(-LINES_SHOWN)
  throw new Refusal(
    'invalid',
    `${basename(file)} failed, so nothing was built.`,
    lastLines.map((message) => ({ message })),
  )
}
