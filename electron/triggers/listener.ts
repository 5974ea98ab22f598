import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import { isIPv6, type AddressInfo } from 'node:net'
import type { ListenerSettings } from '../../shared/contract/triggers.ts'
import { receiveCallback } from './callbacks.ts'
import type { Engine } from './fire.ts'
import { FORBIDDEN, type Answer, type Incoming } from './incoming.ts'
import { findTrigger, pathOf } from './stored.ts'
import { receiveWebhook } from './webhooks.ts'

const MOST_BYTES = 1_000_000
const MOST_PER_MINUTE = 60
const MOST_CONNECTIONS = 256
const PATIENCE_MS = 10_000

export interface Listener {
  url: string
  close: () => Promise<void>
}

const refusal = (status: number, error: string): Answer => ({ status, body: { error } })

/** Counts each address's requests in the minute that began with the first of any. */
function createRateLimit(now: () => number): (address: string) => boolean {
  const counts = new Map<string, number>()
  let since = 0
  return (address) => {
    if (Math.abs(now() - since) >= 60_000) {
      counts.clear()
      since = now()
    }
    counts.set(address, (counts.get(address) ?? 0) + 1)
    return counts.get(address)! <= MOST_PER_MINUTE
  }
}

/** Undefined if it is too large. */
async function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  if (Number(request.headers['content-length']) > MOST_BYTES) return undefined
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length
    if (size > MOST_BYTES) return undefined
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

async function deliver(engine: Engine, triggerId: number, path: string, incoming: Incoming): Promise<Answer> {
  const trigger = findTrigger(engine.store, triggerId)
  if (!trigger?.enabled || pathOf(trigger) !== path) return FORBIDDEN
  return (trigger.cause.kind === 'webhook' ? receiveWebhook : receiveCallback)(engine, trigger, incoming)
}

export async function listen(engine: Engine, { address, port }: ListenerSettings): Promise<Listener> {
  const admits = createRateLimit(engine.now)
  /** A trigger takes its requests in turn, so that a repeat sees the launch of the first. */
  const turns = new Map<number, Promise<Answer>>()

  async function inTurn(triggerId: number, work: () => Promise<Answer>): Promise<Answer> {
    const turn = Promise.allSettled([turns.get(triggerId)]).then(work)
    turns.set(triggerId, turn)
    return turn.finally(() => turns.get(triggerId) === turn && turns.delete(triggerId))
  }

  async function answer(request: IncomingMessage): Promise<Answer> {
    const source = request.socket.remoteAddress?.replace(/^::ffff:/, '') ?? ''
    if (!admits(source)) return refusal(429, `An address may send ${MOST_PER_MINUTE} requests a minute.`)
    const [, path, id] = /^(\/(?:webhook|callback)s\/(\d{1,15}))\/?(?:\?|$)/.exec(request.url ?? '') ?? []
    if (!path) return refusal(404, 'There is nothing at this path.')
    if (request.method !== 'POST') return refusal(405, 'Use POST.')
    const body = await readBody(request)
    if (!body) return refusal(413, `The body may have ${MOST_BYTES} bytes at most.`)
    const header = (name: string): string | undefined => request.headersDistinct[name]?.[0]
    return inTurn(Number(id), () => deliver(engine, Number(id), path, { address: source, header, body }))
  }

  const timeouts = { requestTimeout: PATIENCE_MS, headersTimeout: PATIENCE_MS, connectionsCheckingInterval: 2000 }
  const server = createServer(timeouts, async (request, response) => {
    const { status, body } = await answer(request).catch(() => refusal(500, 'The request could not be handled.'))
    // What is left of a refused body is dropped, so that its sender gets to read the answer.
    request.resume()
    response.writeHead(status, { 'content-type': 'application/json' }).end(`${JSON.stringify(body)}\n`)
  })
  server.maxConnections = MOST_CONNECTIONS
  await once(server.listen(port, address), 'listening')

  return {
    url: `http://${isIPv6(address) ? `[${address}]` : address}:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), 'close')
      while (turns.size > 0) await Promise.allSettled(turns.values())
      // Lets the last answers be written.
      setImmediate(() => server.closeAllConnections())
      await closed
    },
  }
}
