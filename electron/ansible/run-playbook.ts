import { randomBytes } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Mapping } from '../../shared/value.ts'
import { inWorker } from '../platform/worker.ts'
import type { Store } from '../store/store.ts'
import { connectionsOf, defaultConnection, secretsOf } from './connections.ts'
import { consoleVault } from './console-vault.ts'
import { pythonEnvironment } from './environment.ts'
import { inheritedLogins } from './inherited-logins.ts'
import { requireAnsible } from './installations.ts'
import { layOutJob, type JobLayout } from './job-layout.ts'
import { createMask } from './masking.ts'
import { whileAsking } from './pauses.ts'
import type { PlaybookJob } from './playbook-job.ts'
import type { PlaybookLaunch, PlaybookRun } from './playbook-launch.ts'
import { readPlaybookOutput, type PlaybookSinks } from './playbook-output.ts'
import type { projectSecrets } from './project-secrets.worker.ts'
import { runOnNode } from './remote/run-on-node.ts'
import { supervise, type ProcessOutcome } from './run-process.ts'
import { ansibleSettings } from './settings.ts'
import { whileAnswering } from './ssh/askpass.ts'
import { clientConfigFile } from './ssh/client-config.ts'
import { connectionVariablesIn, passwordsAmong } from './ssh/inventory-logins.ts'
import type { SshRequest } from './ssh/layout.ts'
import { shortHash } from './ssh/logins.ts'
import { mastersFolder, socketFolder } from './ssh/masters.ts'
import { typedSecrets } from './typed-variables.ts'
import { judge, noEvidence, noteEvent, noteOutput, type PlaybookOutcome } from './verdict.ts'

function sshRequest(
  store: Store,
  job: PlaybookJob,
  { keyLogOf, privateDir }: PlaybookRun,
  inherited: Mapping,
  token: string,
): SshRequest {
  const stored = connectionsOf(
    store,
    job.hosts.map(({ id }) => id),
  )
  const byId = new Map(stored.map(({ id, connection }) => [id, connection]))
  const scope = [...new Set(stored.map(({ id, clusterId }) => clusterId ?? id))].join()
  // Masters opened under an inventory's earlier credentials are not used again. The job's own folder is no change.
  const credentials = JSON.stringify([connectionVariablesIn(job.inventory), inherited]).replaceAll(privateDir, '')
  const sockets = socketFolder(store)
  return {
    defaults: defaultConnection(store),
    hosts: job.hosts.map((host) => ({
      name: host.name,
      connection: byId.get(host.id) ?? {},
      keyLog: keyLogOf?.(host),
    })),
    inherited,
    clientConfig: clientConfigFile(store, keyLogOf !== undefined),
    mastersDir: join(mastersFolder(sockets), shortHash(keyLogOf || !scope ? token : scope + credentials)),
    askpassSocket: join(sockets, token),
  }
}

function writeFiles(folder: string, files: JobLayout['files']): void {
  for (const { path, content, executable } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true, mode: 0o700 })
    writeFileSync(join(folder, path), content, { mode: executable ? 0o700 : 0o600 })
  }
}

async function secretsInProject({
  projectDir,
  playbooks,
  pluginPaths,
  vaultPasswords = [],
}: PlaybookJob): Promise<string[]> {
  if (vaultPasswords.length === 0) return []
  return inWorker<typeof projectSecrets>(new URL('./project-secrets.worker.ts', import.meta.url), {
    folders: [projectDir, ...playbooks.map(dirname), ...(pluginPaths?.roles ?? [])],
    passwords: vaultPasswords,
  })
}

async function runHere({ store, job, run, ssh, mostForks, marker, read }: PlaybookLaunch): Promise<ProcessOutcome> {
  const file = await requireAnsible(store, job.executable)
  const { files, args, env, input, answers } = layOutJob(job, run.privateDir, { ssh, mostForks })
  writeFiles(run.privateDir, files)
  // Our helpers need a Python, and one is sure to be near Ansible.
  const PATH = `${env.PATH ?? process.env.PATH}:${dirname(file)}`
  const command = {
    file,
    args,
    input,
    cwd: job.projectDir,
    env: { ...pythonEnvironment(), ...env, PATH, WINDLASS_EVENT_MARKER: marker },
  }
  return whileAnswering(ssh.askpassSocket, answers, () => supervise(command, run.signal, run.started, read))
}

/**
 * The one way to start Ansible, on this machine or on a node. After a cancel it resolves only once the processes are
 * gone. Throws a `Refusal` if Ansible is missing.
 */
export async function runPlaybook(store: Store, job: PlaybookJob, run: PlaybookRun): Promise<PlaybookOutcome> {
  if (job.limit?.length === 0)
    return { status: 'no-hosts', reason: 'The limit leaves no host.', hosts: {}, exitCode: null }
  const inherited = inheritedLogins(store, job.hosts)
  const ssh = sshRequest(store, job, run, inherited.variables, randomBytes(12).toString('hex'))
  const maskKnown = createMask([
    ...job.secrets,
    ...(job.typedVariables ?? []).flatMap(typedSecrets),
    ...(await secretsInProject(job)),
    ...inherited.secrets,
    ...passwordsAmong(connectionVariablesIn(job.inventory)),
    ...[consoleVault, ...(job.vaultPasswords ?? [])].map(({ password }) => password),
    ...[ssh.defaults, ...ssh.hosts.map(({ connection }) => connection)].flatMap(secretsOf),
  ])
  const marker = `windlass-event-${randomBytes(12).toString('hex')}`
  const evidence = noEvidence()
  const sinks: PlaybookSinks = {
    output(text) {
      noteOutput(evidence, text)
      run.output(text)
    },
    event(event) {
      noteEvent(evidence, event)
      run.event(event)
    },
  }
  const ending = await whileAsking({ store, job, ask: run.ask, maskKnown }, (asking, mask) => {
    const launch: PlaybookLaunch = {
      store,
      job: asking,
      run,
      ssh,
      mask,
      marker,
      mostForks: run.mostForks ?? ansibleSettings(store).mostForks,
      read: (log, reports) => readPlaybookOutput({ log, reports }, marker, mask, sinks),
    }
    return run.remote ? runOnNode(launch, run.remote) : runHere(launch)
  })
  return judge(ending, evidence)
}
