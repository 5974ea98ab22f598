import { once } from 'node:events'
import { readlink } from 'node:fs/promises'
import { createConnection, type Socket } from 'node:net'
import type { Link, LinkListeners } from './link.ts'
import { receive, send, socketLink, type OwnerMessage } from './wire.ts'

type Answer = Awaited<ReturnType<Link['request']>>

async function dial(dataDir: string): Promise<Socket> {
  const socket = createConnection(await readlink(socketLink(dataDir)))
  await once(socket, 'connect')
  return socket
}

/** Undefined if no owner is listening. */
export async function linkToOwner(dataDir: string, { onChange, onLost }: LinkListeners): Promise<Link | undefined> {
  const socket = await dial(dataDir).catch(() => undefined)
  if (!socket) return undefined
  const waiting = new Map<number, (answer: Answer) => void>()
  let lastId = 0
  let unanswered: Answer = 'lost'

  receive<OwnerMessage>(socket, (message) => {
    if ('event' in message) onChange(message.event)
    else if ('leaving' in message) unanswered = 'unsent'
    else {
      waiting.get(message.id)?.(message.result)
      waiting.delete(message.id)
    }
  })
  socket.once('close', () => {
    onLost()
    waiting.forEach((resolve) => resolve(unanswered))
  })

  return {
    isOwner: false,
    ownRunIds: () => [],
    request: (request) =>
      new Promise((resolve) => {
        if (socket.closed) return resolve('unsent')
        waiting.set(++lastId, resolve)
        send(socket, { ...request, id: lastId })
      }),
    close: async () => void socket.destroy(),
  }
}
