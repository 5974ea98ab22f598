// Owns a lab on behalf of the process that started it. It runs in the console's network, carries connections into it,
// and clears everything away once that process disconnects or dies.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readlinkSync, rmSync } from 'node:fs'
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net'
import { join } from 'node:path'
import { Duplex, pipeline, Transform } from 'node:stream'

/** Sent with a listening socket of the machine's own loopback, to say where its connections go. */
export type Forward =
  | { to: 'node'; address: string; delayMs: number }
  | { to: 'own-sshd'; nodeFolder: string; delayMs: number }
  | { to: 'console-loopback'; delayMs: 0 }

const [folder = '', mode] = process.argv.slice(2)

function delayed(delayMs: number): Transform {
  return new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      setTimeout(() => this.push(chunk), delayMs)
      done()
    },
    flush(done): void {
      setTimeout(done, delayMs)
    },
  })
}

function open(forward: Forward, port: number): Duplex {
  if (forward.to === 'node') return connect({ host: forward.address, port: 22, noDelay: true })
  if (forward.to === 'console-loopback') return connect({ host: '127.0.0.1', port, noDelay: true })
  const options = ['-i', '-f', join(forward.nodeFolder, 'sshd_config'), '-E', join(forward.nodeFolder, 'sshd.log')]
  const sshd = spawn('/usr/sbin/sshd', options, { stdio: ['pipe', 'pipe', 'ignore'] })
  return Duplex.from({ readable: sshd.stdout, writable: sshd.stdin })
}

function carry(from: Duplex, to: Duplex, delayMs: number): void {
  pipeline([from, ...(delayMs > 0 ? [delayed(delayMs)] : []), to], (error) => {
    if (error) to.destroy()
  })
}

function serve(forward: Forward, outside: Server): void {
  const { port } = outside.address() as AddressInfo
  const relay = (client: Socket): void => {
    const target = open(forward, port)
    client.setNoDelay()
    carry(client, target, forward.delayMs)
    carry(target, client, forward.delayMs)
  }
  outside.on('connection', relay)
  // The same port inside the console's network gives a node one address on both sides.
  if (forward.to === 'node') createServer(relay).listen(port, '127.0.0.1', () => process.send?.('serving'))
  else process.send?.('serving')
}

/** The network is this process's own, so whatever else is in it came through the lab's command prefix. */
function endConsoleProcesses(): void {
  const network = readlinkSync('/proc/self/ns/net')
  for (const pid of readdirSync('/proc').map(Number)) {
    try {
      if (pid !== process.pid && readlinkSync(`/proc/${pid}/ns/net`) === network) process.kill(pid, 'SIGKILL')
    } catch {
      // Not a process, or one that has just ended.
    }
  }
}

const namespaces = ['--mount', '--pid', '--fork', '--kill-child', '--mount-proc']
const nodes =
  mode === 'namespaces'
    ? spawn('unshare', [...namespaces, join(import.meta.dirname, 'machine/network.sh'), folder], {
        stdio: ['pipe', 'ignore', 'inherit'],
      })
    : undefined
const nodesEnded = nodes && once(nodes, 'exit')

process.on('message', (forward, server) => serve(forward as Forward, server as Server))
if (process.connected) await once(process, 'disconnect')
if (nodes) {
  nodes.stdin.end()
  await nodesEnded
  endConsoleProcesses()
}
rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
process.exit()
