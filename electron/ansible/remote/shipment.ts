import { randomBytes } from 'node:crypto'
import { dirname, join, resolve } from 'node:path'
import { resourcePath } from '../../platform/installation.ts'
import { layOutJob } from '../job-layout.ts'
import type { PlaybookLaunch } from '../playbook-launch.ts'
import type { Answers } from '../ssh/askpass.ts'
import { clientConfig } from '../ssh/client-config.ts'
import type { SshRequest } from '../ssh/layout.ts'
import { shellWords } from '../ssh/logins.ts'
import { isInside, type Parcel } from './pack.ts'
import { PrivateKeys } from './private-keys.ts'

/** The runner looks for a cancel this often, and by default only every five seconds. */
const RUNNER_SETTINGS = { pexpect_timeout: 0.2, suppress_output_file: true }

/** A job as a node gets it. */
export interface Shipment {
  /** The job's folder on the node. Its sockets lie beside it, since SSH creates them before the folder exists. */
  folder: string
  parcel: Parcel
  /** Sockets of the console, by their paths on the node. */
  forwards: Record<string, string>
  /** Login secrets, and the command with its variables and vault passwords. They are in no file. */
  answers: Answers
}

/** The files that come back when the job has ended. */
export const KNOWN_HOSTS = 'known_hosts'
export const keyLogName = (hostIndex: number): string => `keys-${hostIndex}`

/** Puts `mirror` before each path that lies in one of the folders, be it in plain text, in JSON or in a script. */
function relocator(folders: string[], mirror: string): (text: string) => string {
  const spellings = folders
    .flatMap((folder) => [folder, JSON.stringify(folder).slice(1, -1), shellWords(folder).slice(1, -1)])
    .map((spelling) => RegExp.escape(spelling))
  const pattern = new RegExp(`(?<![\\w./-])(?:${spellings.join('|')})(?![\\w.-])`, 'g')
  return (text) => text.replace(pattern, (path) => mirror + path)
}

function sshOnNode({ defaults, hosts, inherited }: SshRequest, folder: string, keys: PrivateKeys): SshRequest {
  return {
    defaults: keys.inConnection(defaults),
    hosts: hosts.map(({ name, connection, keyLog }, index) => ({
      name,
      connection: keys.inConnection(connection),
      keyLog: keyLog && join(folder, 'job/return', keyLogName(index)),
    })),
    inherited: JSON.parse(keys.inVariables(JSON.stringify(inherited))),
    clientConfig: join(folder, 'job/ssh-config'),
    mastersDir: join(folder, 'masters'),
    askpassSocket: `${folder}.ask`,
  }
}

function treesOf({ job, run }: PlaybookLaunch): string[] {
  const plugins = Object.values(job.pluginPaths ?? {}).flat()
  const folders = [job.projectDir, run.privateDir, resourcePath('ansible'), ...plugins, ...job.playbooks.map(dirname)]
  return folders.map((folder) => resolve(job.projectDir, folder))
}

/** Lays the job out as for the console, and moves that into a folder of the node. */
export function prepareShipment(launch: PlaybookLaunch, knownHosts: string): Shipment {
  const { store, job, run, mostForks, marker } = launch
  const folder = `/tmp/windlass-job-${randomBytes(9).toString('hex')}`
  const [root, mirror] = [join(folder, 'job'), join(folder, 'job/console')]
  const trees = treesOf(launch)
  const relocate = relocator([...trees, store.dataDir], mirror)
  const keys = new PrivateKeys(join(root, 'keys'))
  const ssh = sshOnNode(launch.ssh, folder, keys)
  const sockets = Object.entries(job.sockets ?? {}).map(([name, here], index) => ({
    name,
    here,
    there: `${folder}.${index}`,
  }))
  const layout = layOutJob(job, run.privateDir, { ssh, mostForks })
  // A configuration outside the project is the console's own, and the node has another.
  const variables = Object.entries(layout.env).filter(
    ([name, value]) => name !== 'ANSIBLE_CONFIG' || trees.some((tree) => isInside(tree, value)),
  )
  const command = {
    cwd: relocate(job.projectDir),
    args: layout.args.map(relocate),
    input: layout.input,
    env: {
      ...Object.fromEntries(variables.map(([name, value]) => [name, relocate(value)])),
      ...Object.fromEntries(sockets.map(({ name, there }) => [name, there])),
      // Holds copies of the files that tasks send, which a job that is stopped would leave behind.
      ANSIBLE_LOCAL_TEMP: join(folder, 'tmp'),
      PYTHONUNBUFFERED: '1',
      WINDLASS_EVENT_MARKER: marker,
    },
  }
  const jobFiles = layout.files.map(({ path, content, executable }) => ({
    path: mirror + join(run.privateDir, path),
    content: relocate(path.startsWith('ssh/') ? content : keys.inVariables(content)),
    executable,
  }))
  const starter = mirror + resourcePath('ansible', 'helpers', 'node_playbook.py')
  const knownHostsFile = join(root, 'return', KNOWN_HOSTS)
  const recordsKeys = run.keyLogOf !== undefined
  const files = [
    ...jobFiles,
    ...keys.files,
    { path: knownHostsFile, content: knownHosts },
    { path: ssh.clientConfig, content: relocate(clientConfig(knownHostsFile, recordsKeys, '~')) },
    { path: join(root, 'env/settings'), content: JSON.stringify(RUNNER_SETTINGS) },
    { path: join(root, 'args'), content: shellWords('python3', '-I', starter, folder, ssh.askpassSocket) },
  ]
  return {
    folder,
    parcel: { root, mirror, trees, files },
    forwards: {
      [ssh.askpassSocket]: launch.ssh.askpassSocket,
      ...Object.fromEntries(sockets.map(({ here, there }) => [there, here])),
    },
    answers: new Map([...layout.answers, ['command', JSON.stringify(command)]]),
  }
}
