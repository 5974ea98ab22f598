import { execa } from 'execa'
import { randomUUID } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Readable, Writable } from 'node:stream'
import type { Connection } from '../../../shared/connection.ts'
import { resourcePath } from '../../platform/installation.ts'
import type { Store } from '../../store/store.ts'
import { defaultConnection, secretsOf } from '../connections.ts'
import { createJobFolder } from '../job-folder.ts'
import { createMask } from '../masking.ts'
import { whileAnswering } from '../ssh/askpass.ts'
import { clientConfigFile } from '../ssh/client-config.ts'
import { diagnose } from '../ssh/diagnosis.ts'
import { lastOfferedKey, type OfferedKey } from '../ssh/host-keys.ts'
import { accountOptions, loginAnswers, loginOf, loginScripts, shellWords } from '../ssh/logins.ts'
import { socketFolder } from '../ssh/masters.ts'
import { connectionOfNode, type StoredNode } from './nodes.ts'

/** A session has a connection of its own, which notices within 20 seconds that the node is gone. */
const OPTIONS = [
  'ControlPath=none',
  'ServerAliveInterval=5',
  'ServerAliveCountMax=3',
  'ExitOnForwardFailure=yes',
  'ForwardAgent=no',
]

export interface Session {
  /** For `node_session.py`. */
  args: string[]
  /** Sockets of the console, by the path at which they appear on the node. */
  forwards?: Record<string, string>
  /** Breaks the connection off. */
  abandon: AbortSignal
  /** Resolves once `output` has ended. */
  talk: (input: Writable, output: Readable) => Promise<void>
}

export interface SessionEnd {
  exitCode: number | undefined
  /** What SSH or the node complained of, as sentences. */
  trouble: string
  /** Offered in place of the key that is recorded. */
  refusedKey: OfferedKey | null
}

function explain(stderr: string, connection: Connection, keyLog: string): Omit<SessionEnd, 'exitCode'> {
  const diagnosis = diagnose(stderr, connection)
  const lastLine = stderr.split(/[\r\n]+/).findLast((line) => line.trim() && !line.startsWith('Warning: Permanently'))
  const trouble = diagnosis?.message.replace(/\b([Tt]he) host\b/, '$1 node') ?? lastLine ?? 'The connection ended.'
  return {
    trouble: createMask(secretsOf(connection))(trouble),
    refusedKey: (diagnosis?.keyRefused && lastOfferedKey(keyLog)) || null,
  }
}

function sshArguments(address: string, connection: Connection, { args, forwards = {} }: Session): string[] {
  const script = readFileSync(resourcePath('ansible', 'helpers', 'node_session.py'), 'utf8')
  return [
    '-T',
    ...[...OPTIONS, ...accountOptions(connection)].flatMap((option) => ['-o', option]),
    ...Object.entries(forwards).flatMap(([there, here]) => ['-R', `${there}:${here.replace(/[\\:]/g, '\\$&')}`]),
    '--',
    address,
    `exec ${shellWords('python3', '-I', '-c', script, ...args)}`,
  ]
}

/** Logs in to a node as jobs log in to hosts, with the same defaults and recorded keys. */
export async function visitNode(store: Store, node: StoredNode, session: Session): Promise<SessionEnd> {
  const connection = { ...defaultConnection(store), ...connectionOfNode(store, node) }
  const token = randomUUID()
  const { privateDir: folder, remove } = createJobFolder(store.dataDir, token)
  const login = { ...loginOf(connection), keyLog: join(folder, 'keys') }
  const askpassSocket = join(socketFolder(store), token)
  const programs = { ssh: 'ssh', scp: 'scp', sftp: 'sftp' }
  const place = { folder, askpassSocket, programs, clientConfig: clientConfigFile(store, true) }
  try {
    for (const [name, script] of Object.entries(loginScripts('node', login, place)))
      writeFileSync(join(folder, name), script, { mode: 0o700 })
    return await whileAnswering(askpassSocket, new Map(loginAnswers('node', login)), async () => {
      const ssh = execa(join(folder, 'node.ssh'), sshArguments(connection.address ?? node.name, connection, session), {
        buffer: { stdout: false },
        cancelSignal: session.abandon,
        detached: true,
        reject: false,
      })
      await session.talk(ssh.stdin, ssh.stdout).catch((error: unknown) => {
        ssh.kill()
        throw error
      })
      const { exitCode, stderr } = await ssh
      return { exitCode, ...explain(stderr, connection, login.keyLog) }
    })
  } finally {
    remove()
  }
}
