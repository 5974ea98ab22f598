import type { Socket } from 'node:net'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import type { ChangeEvent } from '../../shared/events.ts'
import type { Result } from '../../shared/problem.ts'
import type { Request } from './dispatch.ts'

// The local socket carries one JSON message to a line.

export type ClientMessage = Request & { id: number }
export type OwnerMessage =
  | { id: number; result: Result<unknown> }
  | { event: ChangeEvent }
  /** The owner is leaving in good order: a request without an answer was never started. */
  | { leaving: true }

/** A link to the owner's socket, which lies elsewhere because a socket's path may be only about 100 bytes long. */
export function socketLink(dataDir: string): string {
  return join(dataDir, 'socket')
}

export function send(socket: Socket, message: ClientMessage | OwnerMessage): void {
  if (socket.writable) socket.write(`${JSON.stringify(message).replace(/[\u2028\u2029]/g, escapeCharacter)}\n`)
}

// Node's line reader also breaks at the Unicode separators that JSON leaves bare.
function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16)}`
}

export function receive<Message>(socket: Socket, listener: (message: Message) => void): void {
  createInterface({ input: socket })
    .on('error', () => socket.destroy())
    .on('line', (line) => {
      try {
        listener(JSON.parse(line) as Message)
      } catch {
        socket.destroy()
      }
    })
}
