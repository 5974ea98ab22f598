import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { PassThrough, type Readable, type Writable } from 'node:stream'
import { inWorker } from '../../platform/worker.ts'
import type { PlaybookLaunch, Remote } from '../playbook-launch.ts'
import { CANCELLED, endingOf, type ProcessOutcome } from '../run-process.ts'
import { whileAnswering } from '../ssh/askpass.ts'
import { knownHostsFile } from '../ssh/host-keys.ts'
import { isHealthy, recordHealth } from './nodes.ts'
import type { pack } from './pack.ts'
import { visitNode, type SessionEnd } from './session.ts'
import { keyLogName, KNOWN_HOSTS, prepareShipment, type Shipment } from './shipment.ts'
import { readWorkerOutput, workerInput, type WorkerResult } from './worker-protocol.ts'

const HEARTBEAT_MS = 5000
/** How long a node has to confirm that it has stopped a job. */
const STOP_MS = 20_000

/** The node runs the job for as long as heartbeats follow it. Returns the function that ends them. */
function sendJob(input: Writable, pieces: Buffer[]): () => void {
  for (const piece of pieces) input.write(piece)
  const heartbeat = setInterval(() => input.write('\n'), HEARTBEAT_MS)
  return () => {
    clearInterval(heartbeat)
    input.end()
  }
}

async function follow({ read }: PlaybookLaunch, output: Readable): Promise<WorkerResult> {
  const [log, reports] = [new PassThrough(), new PassThrough()]
  const relayed = readWorkerOutput(output, { log, reports }).finally(() => [log, reports].forEach((each) => each.end()))
  return (await Promise.all([relayed, read(log, reports)]))[0]
}

async function deliver(
  launch: PlaybookLaunch,
  { node }: Remote,
  shipment: Shipment,
): Promise<[WorkerResult, SessionEnd]> {
  const { signal } = launch.run
  const pieces = workerInput(await inWorker<typeof pack>(new URL('./pack.worker.ts', import.meta.url), shipment.parcel))
  signal.throwIfAborted()
  const abandoner = new AbortController()
  let result: WorkerResult = {}
  const end = await visitNode(launch.store, node, {
    args: ['job', shipment.folder, String(pieces.reduce((length, piece) => length + piece.length, 0))],
    forwards: shipment.forwards,
    abandon: abandoner.signal,
    async talk(input, output) {
      const hangUp = sendJob(input, pieces)
      const stop = (): void => {
        hangUp()
        setTimeout(() => abandoner.abort(), STOP_MS).unref()
      }
      if (signal.aborted) stop()
      else signal.addEventListener('abort', stop)
      result = await follow(launch, output).finally(() => {
        signal.removeEventListener('abort', stop)
        hangUp()
      })
    },
  })
  return [result, end]
}

const textOf = (file: string): string => (existsSync(file) ? readFileSync(file, 'utf8') : '')

function keepReturned(
  { ssh }: PlaybookLaunch,
  returned: Record<string, string>,
  knownHosts: string,
  sent: string,
): void {
  const known = new Set([sent, textOf(knownHosts)].flatMap((text) => text.split('\n')))
  const added = (returned[KNOWN_HOSTS] ?? '').split('\n').filter((line) => line && !known.has(line))
  if (added.length > 0) appendFileSync(knownHosts, `${added.join('\n')}\n`, { mode: 0o600 })
  for (const [index, { keyLog }] of ssh.hosts.entries()) {
    const offered = returned[keyLogName(index)]
    if (keyLog && offered) writeFileSync(keyLog, offered)
  }
}

/** Why Ansible did not run to its end. */
function faultOf({ status, complaint, returned }: WorkerResult, { trouble }: SessionEnd): string {
  if (status === undefined) return `could not start the job. ${trouble}`
  return returned ? `could not run the job. ${complaint ?? trouble}` : `was lost during the job. ${trouble}`
}

/** Runs `ansible-playbook` under `ansible-runner worker`. After a cancel it resolves once the node has stopped it. */
export async function runOnNode(launch: PlaybookLaunch, remote: Remote): Promise<ProcessOutcome> {
  const { store, run, ssh, mask } = launch
  const { node } = remote
  const knownHosts = knownHostsFile(store, remote.instanceGroup)
  const sent = textOf(knownHosts)
  const shipment = prepareShipment(launch, sent)
  const [result, end] = await whileAnswering(ssh.askpassSocket, shipment.answers, () =>
    deliver(launch, remote, shipment),
  )
  if (result.returned) keepReturned(launch, result.returned, knownHosts, sent)
  if (result.exitCode !== undefined) {
    if (!isHealthy(node)) recordHealth(store, node.id, { problem: null })
    return endingOf(result.exitCode)
  }
  if (run.signal.aborted) {
    if (!result.returned)
      run.output(`${node.name} did not confirm the stop. It stops a job by itself within a minute.\n`)
    return CANCELLED
  }
  if (!result.returned) {
    recordHealth(store, node.id, { problem: end.trouble, refusedKey: end.refusedKey })
    store.publish({ topic: 'estate' })
  }
  return { status: 'failed', reason: mask(`The execution node ${node.name} ${faultOf(result, end)}`), exitCode: null }
}
