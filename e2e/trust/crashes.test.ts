import Database from 'better-sqlite3'
import { execa } from 'execa'
import * as fc from 'fast-check'
import { existsSync, globSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { environmentOf, liveProcesses } from '../../electron/ansible/process-tree.ts'
import { connect } from '../../electron/api/connection.ts'
import { linkToOwner } from '../../electron/api/socket-client.ts'
import { scratchConsole } from '../../electron/api/testing/scratch-console.ts'
import { socketFoldersOf } from '../../electron/platform/socket-folders.ts'
import { scratchFolder } from '../../electron/platform/testing/files.ts'
import { DATABASE_FILE } from '../../electron/store/key.ts'
import type { Call } from '../../shared/contract/index.ts'
import { cliFile, productVariables } from '../support/cli.ts'
import { adcmCluster, playbook, runToEnd } from './estate.ts'

const COUNT = Number(process.env.SOAK_COUNT ?? 4)
const SEED = Number(process.env.SOAK_SEED ?? 1)
const [SCRIPTS, GROUPS_EACH, BUNDLE_FILES] = [12, 10, 300]

/** A command, the sign that it has reached the phase, and what must hold after a kill within `windowMs` of that. */
interface Scene {
  args: string[]
  reached: () => boolean
  windowMs: number
  check: (call: Call) => Promise<void>
}

const appears = (dataDir: string, pattern: string) => () => globSync(pattern, { cwd: dataDir }).length > 0

async function actionScene(dataDir: string, scripts: object[], files = {}) {
  const console = connect(dataDir)
  const go = { type: 'task', states: { available: ['created'], on_success: 'done' }, scripts }
  const objectId = await adcmCluster(console.call, { actions: { go } } as never, files)
  await console.close('stop-runs')
  async function resume(call: Call) {
    const { id: runId, status } = (await call('runs.list', {})).runs[0]!
    expect(['interrupted', 'success']).toContain(status)
    expect((await call('objects.get', { objectId })).concerns.filter(({ type }) => type === 'lock')).toEqual([])
    if (status === 'interrupted') {
      const resumed = await runToEnd(call, { kind: 'resume', runId })
      expect(resumed.status, resumed.log).toBe('success')
    }
    expect(await call('objects.get', { objectId })).toMatchObject({ state: 'done' })
  }
  return { objectId, resume, args: ['action', 'run', 'go', '--cluster', 'adcm'] }
}

const scenes: Record<string, (dataDir: string) => Promise<Scene>> = {
  'mid-migration': async (dataDir) => ({
    args: ['cluster', 'list'],
    reached: appears(dataDir, DATABASE_FILE),
    windowMs: 30,
    check: async (call) => expect(await call('clusters.create', { name: 'first' })).toHaveProperty('id'),
  }),

  async 'loading a bundle'(dataDir) {
    const files = Array.from({ length: BUNDLE_FILES }, (_, index) => [`files/${index}`, `${index}`])
    const path = scratchFolder({ ...Object.fromEntries(files), 'site.yml': playbook([]) })
    return {
      args: ['bundle', 'load', path],
      reached: appears(dataDir, 'bundles/*'),
      windowMs: 400,
      async check(call) {
        if ((await call('bundles.list', {})).length === 0) await call('bundles.load', { path })
        expect(globSync('bundles/*/files/*', { cwd: dataDir })).toHaveLength(BUNDLE_FILES)
      },
    }
  },

  async 'in an internal script'(dataDir) {
    const scripts = Array.from({ length: SCRIPTS }, (_, script) => {
      const groups = Array.from({ length: GROUPS_EACH }, (_, group) => ({
        type: 'action_host_group',
        name: `g${script}-${group}`,
        object: { type: 'cluster' },
      }))
      return {
        name: `s${script}`,
        script_type: 'internal',
        script: 'host_group_manage',
        params: { operation: 'add', groups },
      }
    })
    const { objectId: ownerId, args, resume } = await actionScene(dataDir, scripts)
    return {
      args,
      reached: appears(dataDir, 'running'),
      windowMs: 100,
      async check(call) {
        const count = async () => (await call('hostGroups.list', { ownerId })).length
        const done = (await call('runs.steps', { runId: 1 })).filter(({ status }) => status === 'success').length
        expect([done * GROUPS_EACH, (done + 1) * GROUPS_EACH]).toContain(await count())
        await resume(call)
        expect(await count()).toBe(SCRIPTS * GROUPS_EACH)
      },
    }
  },

  async 'mid-playbook'(dataDir) {
    const folder = scratchFolder({ hold: '' })
    const raw = `touch ${folder}/begun; if [ -e ${folder}/hold ]; then sleep 200; fi`
    const script = { name: 'wait', script_type: 'ansible', script: 'wait.yaml' }
    const { args, resume } = await actionScene(dataDir, [script], { 'wait.yaml': playbook([{ raw }]) })
    return {
      args,
      reached: appears(folder, 'begun'),
      windowMs: 100,
      async check(call) {
        rmSync(join(folder, 'hold'))
        expect(await call('runs.get', { runId: 1 })).toMatchObject({ status: 'interrupted' })
        await resume(call)
      },
    }
  },
}

/** Creates clusters through the owner's socket until it is gone, and gives the names of those that it acknowledged. */
async function changeUntilLost(dataDir: string): Promise<string[]> {
  const link = await linkToOwner(dataDir, { onChange() {}, onLost() {} })
  const names: string[] = []
  while (link) {
    const name = `made-${names.length}`
    const result = await link.request({ method: 'clusters.create', input: { name } })
    if (typeof result === 'string' || !result.ok) break
    names.push(name)
  }
  return names
}

const percents = await fc.sample(fc.noBias(fc.integer({ min: 0, max: 100 })), { seed: SEED, numRuns: COUNT })
const crashes = percents.map((percent, index) => ({
  index,
  percent,
  phase: Object.keys(scenes)[index % Object.keys(scenes).length]!,
}))

test.each(crashes)(`seed ${SEED}, kill $index: $phase at $percent`, async ({ phase, percent }) => {
  const dataDir = scratchFolder()
  const { args, reached, windowMs, check } = await scenes[phase]!(dataDir)
  const command = execa(process.execPath, [cliFile, ...args], { env: productVariables({ dataDir }), reject: false })
  await Promise.race([
    vi.waitUntil(reached, { timeout: 100_000, interval: 2 }),
    command.then(({ stderr }) => expect(reached(), stderr).toBe(true)),
  ])
  const changing = changeUntilLost(dataDir)
  await setTimeout((windowMs * percent) / 100)
  command.kill('SIGKILL')
  await command
  const acknowledged = await changing
  writeFileSync(join(dataDir, 'unpacking-cut-off'), '')

  const { call, close } = scratchConsole(dataDir)
  expect((await call('clusters.list', {})).map(({ name }) => name)).toEqual(expect.arrayContaining(acknowledged))
  expect(liveProcesses().filter(({ pid }) => environmentOf(pid).includes(`WINDLASS_DATA=${dataDir}`))).toEqual([])
  expect(existsSync(join(dataDir, 'running'))).toBe(false)
  expect(readdirSync(dataDir, { recursive: true }).filter((path) => /unpacking-|staging-/.test(String(path)))).toEqual(
    [],
  )
  await check(call)
  await close('stop-runs')
  expect(socketFoldersOf(dataDir)).toEqual([])
  const database = new Database(join(dataDir, DATABASE_FILE))
  const findings = [database.pragma('integrity_check', { simple: true }), database.pragma('foreign_key_check')]
  database.close()
  expect(findings).toEqual(['ok', []])
})
