import { once } from 'node:events'
import { chmodSync, rmSync, symlinkSync } from 'node:fs'
import { createServer, type Socket } from 'node:net'
import { join } from 'node:path'
import { createSocketFolder } from '../platform/socket-folders.ts'
import type { Store } from '../store/store.ts'
import type { Link } from './link.ts'
import { receive, send, socketLink, type ClientMessage } from './wire.ts'

const FAREWELL_MS = 1000

/** Serves the contract to other processes of this user. Returns the function that stops it. */
export async function serveSocket(store: Store, request: Link['request']): Promise<() => Promise<void>> {
  const folder = createSocketFolder(store.dataDir)
  const path = join(folder, 'socket')
  const clients = new Set<Socket>()
  const server = createServer((socket) => {
    clients.add(socket)
    socket.on('close', () => clients.delete(socket))
    receive<ClientMessage>(socket, ({ id, ...rest }) => {
      void request(rest).then((result) => typeof result !== 'string' && send(socket, { id, result }))
    })
  })
  await once(server.listen(path), 'listening')
  chmodSync(path, 0o600)
  rmSync(socketLink(store.dataDir), { force: true })
  symlinkSync(path, socketLink(store.dataDir))
  const unsubscribe = store.subscribe((event) => clients.forEach((socket) => send(socket, { event })))

  return async () => {
    unsubscribe()
    rmSync(socketLink(store.dataDir), { force: true })
    const closed = once(server.close(), 'close')
    for (const socket of clients) {
      send(socket, { leaving: true })
      socket.end().setTimeout(FAREWELL_MS, () => socket.destroy())
    }
    await closed
    rmSync(folder, { recursive: true, force: true })
  }
}
