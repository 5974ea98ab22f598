import { mkdirSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import type { Call, Output } from '../../shared/contract/index.ts'
import type { ChangeEvent } from '../../shared/events.ts'
import { Refusal, toResult, unwrap, type Result } from '../../shared/problem.ts'
import { explainStorageFailure } from '../store/failures.ts'
import type { Request } from './dispatch.ts'
import type { Leave, Link, LinkListeners } from './link.ts'
import { linkToOwner } from './socket-client.ts'

const OWNER_PATIENCE_MS = 15_000
const RETRY_MS = 50
const REATTACH_MS = 10_000

/** The console of one data directory, whichever process owns it. When the owner leaves, this process takes over. */
export interface Connection {
  request: (request: Request) => Promise<Result<unknown>>
  call: Call
  /** Returns the function that ends the subscription. */
  subscribe: (listener: (event: ChangeEvent) => void) => () => void
  isOwner: () => Promise<boolean>
  /** For the app and the daemon, before any request: serves the triggers, and takes over as soon as it can. */
  reside: () => void
  /** The runs that would stop if this process left. */
  ownRunIds: () => number[]
  close: (leave: Leave) => Promise<void>
}

async function becomeOwner(
  dataDir: string,
  listeners: LinkListeners,
  residentSince?: number,
): Promise<Link | undefined> {
  // A client of a running console never needs SQLite or the handlers, so it does not pay for loading them.
  const { takeOwnership } = await import('../store/ownership.ts')
  const release = takeOwnership(dataDir)
  if (!release) return undefined
  try {
    const { serveAsOwner } = await import('./owner.ts')
    return await serveAsOwner(dataDir, release, listeners, residentSince)
  } catch (error) {
    release()
    throw error
  }
}

async function attach(dataDir: string, listeners: LinkListeners, residentSince?: number): Promise<Link> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 })
  const deadline = Date.now() + OWNER_PATIENCE_MS
  do {
    const link = (await linkToOwner(dataDir, listeners)) ?? (await becomeOwner(dataDir, listeners, residentSince))
    if (link) return link
    await setTimeout(RETRY_MS)
  } while (Date.now() < deadline)
  throw new Refusal(
    'unavailable',
    `Another Windlass process owns ${dataDir} but does not answer. Close it and try again.`,
  )
}

/** Restoring a backup is the one request that a damaged data directory still takes. */
async function rescued(dataDir: string, { method, input }: Request): Promise<boolean> {
  return method === 'backups.restore' && (await import('./rescue.ts')).restoreUnopened(dataDir, input)
}

/** Nothing is opened until the first request. */
export function connect(dataDir: string, givenToken?: string): Connection {
  let token = givenToken
  const listeners = new Set<(event: ChangeEvent) => void>()
  let link: Promise<Link> | undefined
  let attached: Link | undefined
  let closed = false
  let residentSince: number | undefined

  const onChange = (event: ChangeEvent): void => listeners.forEach((listener) => listener(event))
  function onLost(): void {
    link = attached = undefined
    if (!closed) onChange({ topic: 'estate' })
    stayAttached()
  }
  function stayAttached(): void {
    if (closed || residentSince === undefined) return
    // The failure itself reaches whoever makes a request.
    currentLink().catch(() => setTimeout(REATTACH_MS, undefined, { ref: false }).then(stayAttached))
  }
  function currentLink(): Promise<Link> {
    link ??= attach(dataDir, { onChange, onLost }, residentSince).then(
      (made) => (attached = made),
      (error: unknown) => {
        link = undefined
        throw explainStorageFailure(error, dataDir)
      },
    )
    return link
  }

  /** A login holds for the rest of this connection. */
  function remember({ method }: Request, output: unknown): unknown {
    if (method === 'access.logIn') ({ token } = output as Output<'access.logIn'>)
    return output
  }

  async function answer(request: Request): Promise<unknown> {
    while (!closed) {
      const opened = await toResult(currentLink)
      if (!opened.ok && (await rescued(dataDir, request))) return {}
      const result = await unwrap(opened).request({ token, ...request })
      if (result === 'lost') {
        throw new Refusal(
          'unavailable',
          `The process that owned ${dataDir} stopped during ${request.method}. Check whether it took effect.`,
        )
      }
      if (result !== 'unsent') return remember(request, unwrap(result))
      await setTimeout(RETRY_MS)
    }
    throw new Refusal('unavailable', 'The console is closing.')
  }

  return {
    request: (request) => toResult(() => answer(request)),
    call: ((method, input) => answer({ method, input })) as Call,
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    isOwner: async () => (await currentLink()).isOwner,
    reside() {
      residentSince = Date.now()
      stayAttached()
    },
    ownRunIds: () => attached?.ownRunIds() ?? [],
    async close(leave) {
      closed = true
      await (await link?.catch(() => undefined))?.close(leave)
    },
  }
}
