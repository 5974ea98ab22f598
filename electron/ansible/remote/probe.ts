import { createInterface } from 'node:readline'
import type { NodeHealth } from '../../../shared/nodes.ts'
import { Refusal } from '../../../shared/problem.ts'
import type { Store } from '../../store/store.ts'
import { replaceHostKey, type OfferedKey } from '../ssh/host-keys.ts'
import { recordHealth, type StoredNode } from './nodes.ts'
import { visitNode } from './session.ts'

const PATIENCE_MS = 60_000

/** Reads what `ansible-runner worker --worker-info` and `ansible-playbook --version` print. */
function machineIn(report: string): NodeHealth['machine'] {
  const field = (name: string): string | undefined => new RegExp(`\\b${name}: '?([\\w.]+)`).exec(report)?.[1]
  const [cpus, memoryBytes] = [Number(field('cpu_count')), Number(field('mem_in_bytes'))]
  const ansibleVersion = /^ansible-playbook (?:\[core )?([\w.]+)/m.exec(report)?.[1]
  if (!(cpus > 0 && memoryBytes > 0 && ansibleVersion)) return null
  return { cpus, memoryBytes, ansibleVersion, runnerVersion: field('runner_version') ?? 'unknown' }
}

/** Records the node's health and size. Resolves to its key, if that was refused. */
export async function probeNode(store: Store, node: StoredNode): Promise<OfferedKey | null> {
  let report = ''
  const abandon = AbortSignal.timeout(PATIENCE_MS)
  const { exitCode, trouble, refusedKey } = await visitNode(store, node, {
    args: ['probe'],
    abandon,
    async talk(input, output) {
      input.end()
      for await (const line of createInterface(output)) report += `${line}\n`
    },
  })
  const machine = machineIn(report)
  if (machine) recordHealth(store, node.id, { problem: null, machine })
  else if (abandon.aborted) recordHealth(store, node.id, { problem: 'The node did not answer within a minute.' })
  else if (exitCode === 0) recordHealth(store, node.id, { problem: 'ansible-runner did not report its capacity.' })
  else recordHealth(store, node.id, { problem: trouble, refusedKey })
  return refusedKey
}

/** Trusts only the key that the operator saw: the node is asked again, and must offer the same one. */
export async function trustNodeKey(store: Store, node: StoredNode, fingerprint: string): Promise<void> {
  const refused = await probeNode(store, node)
  if (refused?.fingerprint !== fingerprint)
    throw new Refusal('conflict', `${node.name} has no refused key ${fingerprint}, so nothing was trusted.`)
  await replaceHostKey(store, refused)
  await probeNode(store, node)
}
