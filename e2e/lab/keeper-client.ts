import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Forward } from './keeper.ts'

export interface Keeper {
  networkFile: string
  /** Resolves to the port of 127.0.0.1 that now leads there. One call at a time. */
  forward: (forward: Forward) => Promise<number>
  until: (what: string, condition: () => boolean) => Promise<void>
  stop: () => Promise<void>
}

const patienceMs = 60_000

export function startKeeper(labFolder: string, namespaced: boolean): Keeper {
  const script = [join(import.meta.dirname, 'keeper.ts'), labFolder]
  const [file, args] = namespaced
    ? ['unshare', ['--net', process.execPath, ...script, 'namespaces']]
    : [process.execPath, script]
  // Detached, so that it outlives a signal to the tests' process group for long enough to clear up.
  const child = spawn(file, args, { detached: true, stdio: ['ignore', 'ignore', 'pipe', 'ipc'] })
  const exited = once(child, 'exit')
  let complaints = ''
  let serving = 0
  child.stderr?.on('data', (chunk: Buffer) => (complaints += chunk.toString()))
  child.on('message', () => serving++)

  async function until(what: string, condition: () => boolean): Promise<void> {
    const deadline = Date.now() + patienceMs
    while (!condition()) {
      if (child.exitCode !== null || Date.now() > deadline)
        throw new Error(`The lab gave up on ${what}.\n${complaints}`)
      await sleep(10)
    }
  }

  return {
    networkFile: `/proc/${child.pid}/ns/net`,
    until,
    async forward(forward) {
      const server = createServer().listen(0, '127.0.0.1')
      await once(server, 'listening')
      const { port } = server.address() as AddressInfo
      const before = serving
      child.send(forward, server)
      await until(`port ${port}`, () => serving > before).finally(() => server.close())
      return port
    },
    async stop() {
      if (child.connected) child.disconnect()
      await exited
    },
  }
}
