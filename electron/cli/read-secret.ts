import { createInterface } from 'node:readline'
import { Refusal } from '../../shared/problem.ts'

/** One line of standard input for each label. On a terminal it asks for them, and hides what is typed. */
export async function readSecrets(labels: readonly string[]): Promise<string[]> {
  if (labels.length === 0) return []
  const { isTTY } = process.stdin
  const reader = createInterface({ input: process.stdin, terminal: isTTY, historySize: 0 })
  const lines = reader[Symbol.asyncIterator]()
  const secrets: string[] = []
  try {
    for (const label of labels) {
      if (isTTY) process.stderr.write(`${label}: `)
      const { value } = await lines.next()
      if (isTTY) process.stderr.write('\n')
      if (!value) throw new Refusal('invalid', `${label}: nothing was given on standard input.`)
      secrets.push(value)
    }
    return secrets
  } finally {
    reader.close()
  }
}
