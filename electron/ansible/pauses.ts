import { once } from 'node:events'
import { createServer, type Socket } from 'node:net'
import { createInterface } from 'node:readline'
import { pause, type Pause } from '../../shared/contract/questions.ts'
import { createMask, type Mask } from './masking.ts'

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

/** Takes the questions of a job's `pause` tasks on a socket while `work` runs. Its mask covers the hidden answers. */
export async function whileAsking<T>(path: string, ask: Asker, work: (maskAnswers: Mask) => Promise<T>): Promise<T> {
  const hidden: string[] = []
  let mask = createMask(hidden)
  const askAndHide: Asker = (question, reply, withdrawn) => {
    function hideAndReply(answer: string): void {
      if (question.hidden) hidden.push(answer)
      mask = createMask(hidden)
      reply(answer)
    }
    ask(question, hideAndReply, withdrawn)
  }
  const clients: Socket[] = []
  const server = createServer((client) => {
    clients.push(client.on('error', () => client.destroy()))
    hear(client, askAndHide)
  })
  await once(server.listen(path), 'listening')
  try {
    return await work((text) => mask(text))
  } finally {
    server.close()
    for (const client of clients) client.destroy()
  }
}
