import { once } from 'node:events'
import { createServer } from 'node:net'

/** Secrets by `<login>/password` or `<login>/passphrase`. */
export type Answers = ReadonlyMap<string, string>

/** Answers the `askpass` helper from memory while `work` runs, so that no login secret is written anywhere. */
export async function whileAnswering<T>(socket: string, answers: Answers, work: () => Promise<T>): Promise<T> {
  if (answers.size === 0) return work()
  const server = createServer({ allowHalfOpen: true }, (client) => {
    let question = ''
    client.on('data', (chunk) => (question += chunk.toString()))
    client.on('end', () => client.end(answers.get(question) ?? ''))
    client.on('error', () => client.destroy())
  })
  await once(server.listen(socket), 'listening')
  try {
    return await work()
  } finally {
    server.close()
  }
}
