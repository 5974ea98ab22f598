import { once } from 'node:events'
import { createServer, type Socket } from 'node:net'

const MOST_MEGABYTES = 16
const LINE_BREAK = 0x0a

export interface Answerer {
  answer: (request: string) => string
  refuse: (reason: string) => string
}

/** One line in and one line out. Past the limit the rest is read and dropped, so that the caller gets to hear why. */
function converse(client: Socket, { answer, refuse }: Answerer): void {
  const chunks: Buffer[] = []
  let size = 0
  client.on('data', (chunk: Buffer) => {
    if (client.writableEnded) return
    size += chunk.length
    const fits = size <= MOST_MEGABYTES * 2 ** 20
    if (fits) chunks.push(chunk)
    if (!chunk.includes(LINE_BREAK)) return
    const reply = fits
      ? answer(Buffer.concat(chunks).toString())
      : refuse(`A call may hold up to ${MOST_MEGABYTES} MB.`)
    client.end(`${reply}\n`)
  })
}

/** Listens while `work` runs. Answers are synchronous, so calls from many forks take effect one at a time. */
export async function whileListening<T>(path: string, answerer: Answerer, work: () => Promise<T>): Promise<T> {
  const clients = new Set<Socket>()
  const server = createServer((client) => {
    clients.add(client)
    client.on('close', () => clients.delete(client)).on('error', () => client.destroy())
    converse(client, answerer)
  })
  await once(server.listen(path), 'listening')
  try {
    return await work()
  } finally {
    server.close()
    for (const client of clients) client.destroy()
  }
}
