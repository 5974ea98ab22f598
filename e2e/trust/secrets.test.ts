import { execa } from 'execa'
import { globSync, lstatSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import type { ZodObject } from 'zod'
import { liveProcesses } from '../../electron/ansible/process-tree.ts'
import { scratchConsole } from '../../electron/api/testing/scratch-console.ts'
import { encryptVault } from '../../electron/formats/vault.ts'
import { socketFoldersOf } from '../../electron/platform/socket-folders.ts'
import { scratchFolder } from '../../electron/platform/testing/files.ts'
import { contract, type Call } from '../../shared/contract/index.ts'
import { hasNamespaces, startLab } from '../lab/lab.ts'
import { adcmCluster, fuelCluster, jobTemplate, playbook, runToEnd, tdpCluster } from './estate.ts'

/** Marked at both ends, around what JSON, YAML and shells escape, so that a half-masked secret is found too. */
const secret = (name: string) => `zq7${name}"é\\'zq7end`
const marksIn = (text: string) => [...new Set(text.match(/.{0,60}zq7\w*/g))]
const VAULT_PASSWORD = secret('vault')
const vaulted = (text: string) => encryptVault(text, VAULT_PASSWORD)
const vaultValue = (name: string) => `${name}: !vault |\n${vaulted(secret(name)).replace(/^(?=.)/gm, '  ')}`

/** Prints each expression plainly and as JSON, and fails unless the play has the real value. */
const showing = (...expressions: string[]) =>
  expressions.flatMap((expression) => [
    { debug: { msg: `{{ ${expression} }} {{ (${expression} ~ '') | to_json }}` } },
    { assert: { that: `(${expression} ~ '').endswith('7end')` } },
  ])

function sampleArguments(): Set<string> {
  const [ours, seen] = [new Set([process.pid]), new Set<string>()]
  const timer = setInterval(() => {
    for (const { pid, parent } of liveProcesses()) {
      if (!ours.has(parent) && !ours.has(pid)) continue
      ours.add(pid)
      try {
        seen.add(readFileSync(`/proc/${pid}/cmdline`, 'utf8'))
      } catch {} // It has just ended.
    }
  }, 150)
  onTestFinished(() => clearInterval(timer))
  return seen
}

function marksInFiles(folders: string[]): string[] {
  return folders
    .flatMap((folder) => globSync(`${folder}/{,.*/}**`))
    .filter((path) => lstatSync(path).isFile())
    .flatMap((path) => marksIn(readFileSync(path, 'latin1')).map((mark) => `${path}: ${mark}`))
}

/** Asks every query that can be put together from the known values. */
async function askEverything(call: Call, known: Record<string, unknown>): Promise<void> {
  for (const [name, { type, input }] of Object.entries(contract)) {
    if (type !== 'query' || name === 'variables.reveal') continue
    const fields = Object.keys((input as ZodObject).shape ?? {}).filter((field) => field in known)
    await call(name as never, Object.fromEntries(fields.map((field) => [field, known[field]])) as never).catch(() => {})
  }
}

async function adcmLaunch(call: Call) {
  const config = [
    { name: 'word', type: 'password', required: false },
    { name: 'keytab', type: 'secretfile', required: false },
  ]
  const action = {
    type: 'task',
    masking: null,
    config: config.slice(0, 1),
    scripts_template: { file: { path: 'scripts.j2' }, engine: { type: 'jinja2' } },
  }
  const objectId = await adcmCluster(
    call,
    { config, actions: { show: action } },
    {
      'scripts.j2': `- {name: show, script: show.yaml, script_type: ansible, display_name: "With {{ task.config.word }} {{ cluster.config.word }}"}`,
      'show.yaml': playbook([
        ...showing('cluster.config.word', "lookup('file', cluster.config.keytab)", 'job.config.word'),
        { adcm_custom_log: { name: 'told', format: 'txt', content: '{{ cluster.config.word }}' } },
      ]),
    },
  )
  await call('config.set', { objectId, changes: config.map(({ name }) => ({ key: name, value: secret(name) })) })
  const form = { values: { word: secret('form') }, active: {} }
  return { kind: 'action', objectId, action: 'show', verbose: true, form } as const
}

async function tdpLaunch(call: Call) {
  const clusterId = await tdpCluster(call, showing('tdp_auto_app.db_password', 'typed_password', 'json_password'))
  await call('variables.save', { clusterId, file: 'app/app.yml', text: `db_password: ${secret('tdp')}\n` })
  const extraVars = [`size=1 typed_password="zq7typed, zq7end"`, JSON.stringify({ json_password: secret('json') })]
  return {
    kind: 'operations' as const,
    clusterId,
    selection: { type: 'ops' as const, operations: ['app_config'], extraVars },
  }
}

async function templateLaunch(call: Call) {
  const tasks = [{ raw: 'true' }, ...showing('answer', 'of_source', 'of_inventory', 'of_file', 'of_project')]
  const files = {
    'inventory/hosts.yml': vaulted(`all:\n  hosts:\n    a1:\n      of_source: ${secret('source')}\n`),
    'inventory/group_vars/all.yml': vaultValue('of_inventory'),
    'vars/whole.yml': vaulted(`of_file: ${secret('file')}\n`),
    'vars/inline.yml': vaultValue('of_project'),
    'site.yml': playbook(tasks, {
      vars_prompt: [{ name: 'answer' }],
      vars_files: ['vars/whole.yml', 'vars/inline.yml'],
    }),
  }
  const { templateId, clusterId } = await jobTemplate(call, files, { default: VAULT_PASSWORD })
  await call('templates.update', { templateId, changes: { verbosity: 5, instanceGroups: ['zone-a'] } })
  return { clusterId, request: { kind: 'template', templateId, answers: { answer: secret('answer') } } as const }
}

test.skipIf(!hasNamespaces)(
  'planted secrets reach their playbooks and nothing else',
  { timeout: 230_000 },
  async () => {
    await using lab = await startLab({ zones: true })
    const keyFile = join(scratchFolder(), 'key')
    await execa('cp', ['-p', lab.host('a1').keyFile, keyFile])
    await execa('ssh-keygen', ['-p', '-a', '1', '-N', secret('passphrase'), '-f', keyFile])
    const processArguments = sampleArguments()
    const { dataDir, subscribe, call: unrecorded } = scratchConsole()
    const said = new Set<string>()
    subscribe((event) => said.add(JSON.stringify(event)))
    const call = (async (method, input) => {
      const reply = unrecorded(method, input)
      said.add(`${method} ${JSON.stringify(await reply.catch((error: Error) => [error.message, error]))}`)
      return reply
    }) as Call

    const { address, port, user } = lab.host('xa')
    const login = { user, keyFile, passphrase: secret('passphrase') }
    await call('nodes.add', { name: 'xa', connection: { address, port, ...login }, instanceGroups: ['zone-a'] })
    const template = await templateLaunch(call)
    const hostIds = (await call('hosts.list', {})).map(({ id }) => id)
    const changes = { ...login, address: lab.host('a1').address, becomePassword: secret('become') }
    await call('connections.set', { hostIds, changes })
    const fuel = { kind: 'plugins', clusterId: await fuelCluster(call, 'password', secret('fuel')) } as const
    const requests = [template.request, await adcmLaunch(call), await tdpLaunch(call), fuel]
    const runs = await Promise.all(requests.map((request) => runToEnd(call, request)))

    const exported = scratchFolder()
    for (const [index, { id: runId, clusterId, jobIds, status, log }] of runs.entries()) {
      expect(status, log.slice(-3000)).toBe('success')
      expect(log).toContain('********')
      const owner = { type: 'host', name: 'a1' }
      const known = { runId, clusterId, objectId: clusterId, hostIds, owner, host: 'a1', file: 'app/app.yml' }
      const firsts = { templateId: 1, attachmentId: 1, ...(index === 3 && { plugin: 'sample' }) }
      await askEverything(call, { ...known, ...firsts, jobId: jobIds.at(-1), request: requests[index] })
      await askEverything(call, { ...known, ...firsts, from: 1, to: 2 })
      await call('logs.save', { jobId: jobIds.at(-1)!, path: join(exported, `${runId}.log`) })
    }
    await call('inventory.export', { clusterId: template.clusterId, folder: join(exported, 'inventory') })
    await call('backups.create', { path: join(exported, 'backup'), passphrase: secret('backup') })

    expect(
      [...processArguments].filter((line) => /windlass-job-.*--inventory|--inventory.*windlass-job-/.test(line)),
    ).not.toEqual([])
    expect([...said].map((reply) => reply.split(' ')[0])).toEqual(
      expect.arrayContaining(['inventory.effective', 'config.diff']),
    )
    expect({
      arguments: [...processArguments].flatMap(marksIn),
      replies: [...said].flatMap((reply) => marksIn(reply).map((mark) => `${reply.split(' ')[0]}: ${mark}`)),
      files: marksInFiles([dataDir, exported, ...socketFoldersOf(dataDir), lab.host('xa').home]),
      leftOnNode: globSync(/\/tmp\/windlass-job-\w+/.exec(runs[0]!.log)![0] + '*'),
    }).toEqual({ arguments: [], replies: [], files: [], leftOnNode: [] })
  },
)
