import { execa } from 'execa'
import assert from 'node:assert/strict'
import { globSync, lstatSync, mkdtempDisposableSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { shellWords } from '../../../electron/ansible/ssh/logins.ts'
import { connect } from '../../../electron/api/connection.ts'
import type { Call, Input } from '../../../shared/contract/index.ts'
import { startLab, type Lab } from '../../lab/lab.ts'
import { connectLabHosts } from '../../support/hosts.ts'
import { timed } from '../harness.ts'

/** All of Ansible's own. Lab hosts see the Puppet that other tests need, and its `facter` alone would take seconds. */
export const FACTS = ['all', '!facter']

/** The same work, in the form that each side takes. */
export interface Work {
  launch: Input<'runs.launch'>
  /** The arguments of each `ansible-playbook` that the tool we replace would start, in order. */
  commands: string[][]
}

export interface Workload {
  hosts: string[]
  /** Sets up an empty console and a scratch folder. It is not timed. */
  prepare: (call: Call, folder: string) => Promise<Work>
  /** Blanks what differs from one run to the next in a host's files, such as the time. */
  steady?: (text: string) => string
}

/** Windlass with its defaults, or a shell loop over `ansible-playbook` with these settings and no others. */
export type Contender = 'windlass' | Record<string, string>

export interface Trial {
  milliseconds: number
  /** Of the whole machine, which holds the hosts too. */
  cpuSeconds: number
  /** Every file that the work left, by host and path. */
  endState: Record<string, string>
}

function busySeconds(): number {
  return cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys + times.irq, 0) / 1000
}

async function runWindlass(call: Call, { launch }: Work): Promise<void> {
  const { status, reason } = await call('runs.wait', await call('runs.launch', launch))
  assert.equal(status, 'success', reason ?? undefined)
}

/** Nothing of the developer's own Ansible settings reaches it. */
function shellLoop(
  { commands }: Work,
  settings: Record<string, string>,
  lab: Lab,
  folder: string,
): () => Promise<unknown> {
  // Both sides discover the interpreter.
  const hosts = lab.hosts.map(({ name, variables }) => [name, { ...variables, ansible_python_interpreter: undefined }])
  writeFileSync(join(folder, 'logins.json'), JSON.stringify({ all: { hosts: Object.fromEntries(hosts) } }))
  writeFileSync(join(folder, 'empty.cfg'), '')
  const script = commands.map((args) => shellWords('ansible-playbook', ...args, '--inventory=logins.json')).join('\n')
  const env = { PATH: process.env.PATH, HOME: folder, ANSIBLE_CONFIG: join(folder, 'empty.cfg'), ...settings }
  writeFileSync(join(folder, 'loop.sh'), script)
  return () => execa('sh', ['-e', 'loop.sh'], { cwd: folder, env, extendEnv: false, stdin: 'ignore' })
}

function endStateOf(lab: Lab, steady = (text: string): string => text): Trial['endState'] {
  const describe = (path: string): string => {
    const entry = lstatSync(path)
    const content = entry.isFile() ? readFileSync(path, 'utf8') : entry.isSymbolicLink() ? readlinkSync(path) : ''
    return `${entry.mode.toString(8)} ${steady(content)}`
  }
  return Object.fromEntries(
    lab.hosts.flatMap(({ name, home }) =>
      globSync('**/*', { cwd: home }).map((path) => [`${name}:${path}`, describe(join(home, path))]),
    ),
  )
}

/** Each trial has new hosts and a new console, so it finds no open connection and no file of an earlier one. */
export async function runTrial(workload: Workload, contender: Contender, roundTripMs: number): Promise<Trial> {
  // Ansible keeps sockets below its home, and their paths must be short.
  using folder = mkdtempDisposableSync('/tmp/windlass-bench-')
  using dataDir = mkdtempDisposableSync(join(tmpdir(), 'windlass-bench-'))
  await using lab = await startLab({ hosts: workload.hosts, roundTripMs })
  const { call, close } = connect(dataDir.path)
  try {
    const work = await workload.prepare(call, folder.path)
    await connectLabHosts(call, lab)
    const run = contender === 'windlass' ? () => runWindlass(call, work) : shellLoop(work, contender, lab, folder.path)
    const before = busySeconds()
    const milliseconds = await timed(run)
    return { milliseconds, cpuSeconds: busySeconds() - before, endState: endStateOf(lab, workload.steady) }
  } finally {
    await close('stop-runs')
  }
}
