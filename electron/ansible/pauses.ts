import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type Socket } from 'node:net'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { pause, type Pause } from '../../shared/contract/questions.ts'
import type { Store } from '../store/store.ts'
import { createMask, type Mask } from './masking.ts'
import type { PlaybookJob } from './playbook-job.ts'
import { socketFolder } from './ssh/masters.ts'

/** `withdrawn` fires when the task no longer waits, be it answered, timed out or stopped. */
export type Asker = (question: Pause, reply: (answer: string) => void, withdrawn: AbortSignal) => void

function hear(client: Socket, ask: Asker): void {
  const withdrawn = new AbortController()
  client.on('close', () => withdrawn.abort())
  createInterface(client)
    .on('error', () => client.destroy())
    .once('line', (line) => {
      try {
        ask(pause.parse(JSON.parse(line)), (answer) => client.end(`${JSON.stringify(answer)}\n`), withdrawn.signal)
      } catch {
        client.destroy()
      }
    })
}

interface Asking {
  store: Store
  job: PlaybookJob
  ask: Asker | undefined
  maskKnown: Mask
}

/** Gives a job a socket for the questions of its `pause` tasks while `play` runs, and a mask that takes in hidden answers. */
export async function whileAsking<T>(
  { store, job, ask, maskKnown }: Asking,
  play: (job: PlaybookJob, mask: Mask) => Promise<T>,
): Promise<T> {
  if (!ask) return play(job, maskKnown)
  const masks = [maskKnown]
  const mask: Mask = (text) => masks.reduce((masked, each) => each(masked), text)
  const askMasked: Asker = ({ task, prompt, hidden }, reply, withdrawn) => {
    function hideAndReply(answer: string): void {
      if (hidden) masks.push(createMask([answer]))
      reply(answer)
    }
    ask({ task: mask(task), prompt: mask(prompt), hidden }, hideAndReply, withdrawn)
  }
  const clients: Socket[] = []
  const server = createServer((client) => {
    clients.push(client.on('error', () => client.destroy()))
    hear(client, askMasked)
  })
  const path = join(socketFolder(store), `pause-${randomBytes(6).toString('hex')}`)
  await once(server.listen(path), 'listening')
  try {
    return await play({ ...job, sockets: { ...job.sockets, WINDLASS_PAUSE_SOCKET: path } }, mask)
  } finally {
    server.close()
    for (const client of clients) client.destroy()
  }
}
