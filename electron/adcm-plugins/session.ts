import { hash, randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { z } from 'zod'
import { describeProblem, Refusal, toFailure } from '../../shared/problem.ts'
import { parseJson } from '../../shared/value-text.ts'
import { toAnsibleJson } from '../../shared/value.ts'
import { consoleVault } from '../ansible/console-vault.ts'
import { connectionsOf, defaultConnection, secretsOf } from '../ansible/connections.ts'
import { createMask, type Mask } from '../ansible/masking.ts'
import type { PlaybookJob } from '../ansible/playbook-job.ts'
import { socketFolder } from '../ansible/ssh/masters.ts'
import { resourcePath } from '../platform/installation.ts'
import type { Store } from '../store/store.ts'
import { anyValue } from './arguments.ts'
import { callPlugin } from './index.ts'
import { whileListening } from './job-socket.ts'
import type { PluginCall, PluginJob } from './plugin.ts'

const envelope = z.strictObject({
  token: z.string(),
  plugin: z.string(),
  args: anyValue,
  host: z.string().nullable(),
  check: z.boolean(),
})

interface GrowingMask {
  mask: Mask
  add: (secrets: string[]) => void
}

/** Built when it is next needed, since most jobs never call a plugin. */
function growingMask(initial: () => string[]): GrowingMask {
  const added = new Set<string>()
  let current: Mask | undefined
  return {
    mask: (text) => (current ??= createMask([...initial(), ...added]))(text),
    add(secrets) {
      if (secrets.some((secret) => !added.has(secret))) current = undefined
      for (const secret of secrets) added.add(secret)
    },
  }
}

function secretsKnownTo(store: Store, job: PlaybookJob): string[] {
  const stored = connectionsOf(
    store,
    job.hosts.map(({ id }) => id),
  )
  const logins = [defaultConnection(store), ...stored.map(({ connection }) => connection)]
  return [...job.secrets, consoleVault.password, ...logins.flatMap(secretsOf)]
}

function withAccess(job: PlaybookJob, socket: string, token: string): PlaybookJob {
  const folder = (name: string): string[] => [resourcePath('ansible', 'adcm', name)]
  return {
    ...job,
    pluginPaths: { action: folder('action'), lookup: folder('lookup'), collections: folder('collections') },
    sockets: { WINDLASS_JOB_SOCKET: socket },
    env: { ...job.env, WINDLASS_JOB_TOKEN: token },
    secrets: [...job.secrets, token],
  }
}

function refuse(error: string): string {
  return JSON.stringify({ error })
}

function answer(call: Omit<PluginCall, 'host'>, token: string, line: string): string {
  try {
    const request = envelope.parse(parseJson(line))
    // Digests are compared, so the time that it takes says nothing of the token.
    if (hash('sha256', request.token) !== hash('sha256', token))
      throw new Refusal('forbidden', 'The token does not belong to this job.')
    const result = callPlugin({ ...call, host: request.host }, request)
    call.store.publish({ topic: 'estate' })
    return toAnsibleJson({ result })
  } catch (error) {
    const { message, problems } = toFailure(error)
    return refuse([message, ...problems.map(describeProblem)].join('\n'))
  }
}

/**
 * Gives a playbook ADCM's plugins while `play` runs. Its socket and token are its own, lead to nothing else of the
 * console, and end with it. `maskStored` hides the secrets that the playbook has stored so far.
 */
export function withAdcmPlugins<T>(
  facts: PluginJob,
  plain: PlaybookJob,
  play: (job: PlaybookJob, maskStored: Mask) => Promise<T>,
): Promise<T> {
  const token = randomBytes(32).toString('hex')
  const socket = join(socketFolder(facts.store), `job-${facts.jobId}`)
  const job = withAccess(plain, socket, token)
  const [all, stored] = [growingMask(() => secretsKnownTo(facts.store, job)), growingMask(() => [])]
  const addSecrets = (secrets: string[]): void => [all, stored].forEach(({ add }) => add(secrets))
  const call = { ...facts, mask: all.mask, addSecrets }
  return whileListening(socket, { answer: (line) => answer(call, token, line), refuse }, () => play(job, stored.mask))
}
