import { execa } from 'execa'
import { existsSync, globSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { liveProcesses } from '../../electron/ansible/process-tree.ts'
import { connect } from '../../electron/api/connection.ts'
import { writeYaml } from '../../electron/formats/yaml/write.ts'
import { packageRoot } from '../../electron/platform/installation.ts'
import type { Call } from '../../shared/contract/index.ts'
import { electronPath } from '../support/app.ts'
import { productVariables } from '../support/cli.ts'
import { displayVariables } from '../support/display.ts'
import { expect, test } from '../support/fixtures.ts'
import { awkwardLine, awkwardText } from './awkward-text.ts'

function bundleRunning(python: string, title = 'Go') {
  const go = { display_name: title, type: 'job', script_type: 'python', script: 'go.py', masking: null }
  const cluster = { type: 'cluster', name: 'sample', display_name: title, version: '1', actions: { go } }
  return { 'config.yaml': writeYaml([cluster]), 'go.py': python }
}

async function launchFrom(call: Call, path: string, description = '') {
  const { id: bundleId } = await call('bundles.load', { path })
  const { id: objectId } = await call('clusters.create', { name: 'prod', description, bundleId })
  return { objectId, ...(await call('runs.launch', { request: { kind: 'action', objectId, action: 'go' } })) }
}

/** A forked renderer may keep its zygote's arguments, but only it has this thread. */
function isRenderer(pid: number): boolean {
  try {
    return globSync(`/proc/${pid}/task/*/comm`).some((path) => readFileSync(path, 'utf8') === 'Compositor\n')
  } catch {
    return false // It has just ended.
  }
}

function renderersOf(main: number): number[] {
  const children = Map.groupBy(liveProcesses(), ({ parent }) => parent)
  const family = [main]
  for (const pid of family) family.push(...(children.get(pid) ?? []).map((child) => child.pid))
  return family.filter(isRenderer)
}

// Playwright does not outlive a crashed page, so this test starts Electron itself.
test('a run goes on through a second start of the window and a crash of its page', async ({ setting, folder }) => {
  const env = { ...(await displayVariables()), ...productVariables(setting) }
  const args = [packageRoot, ...(process.getuid!() === 0 ? ['--no-sandbox'] : [])]
  const start = () => execa(electronPath(), args, { env, reject: false, stdio: 'ignore' })
  const [first, connection, gate] = [start(), connect(setting.dataDir), join(folder(), 'gate')]
  try {
    await expect.poll(() => existsSync(join(setting.dataDir, 'socket'))).toBe(true)
    expect(await connection.isOwner()).toBe(false)
    const waiting = `import os, time\nwhile not os.path.exists(${JSON.stringify(gate)}): time.sleep(0.1)`
    const { runId } = await launchFrom(connection.call, folder(bundleRunning(waiting)))

    expect(await start()).toMatchObject({ exitCode: 0 })
    await expect.poll(() => renderersOf(first.pid!)).not.toEqual([])
    const crashed = renderersOf(first.pid!)
    for (const pid of crashed) process.kill(pid, 'SIGKILL')
    await expect.poll(() => renderersOf(first.pid!).filter((pid) => !crashed.includes(pid))).not.toEqual([])

    expect(await connection.call('runs.get', { runId })).toMatchObject({ status: 'running' })
    writeFileSync(gate, '')
    expect(await connection.call('runs.wait', { runId })).toMatchObject({ status: 'success' })
  } finally {
    writeFileSync(gate, '')
    await connection.close('stop-runs')
    first.kill()
    await first
  }
})

test('titles, descriptions and output stay text in the pages', async ({ app, page, call, folder }) => {
  const [line, text] = [awkwardLine('/none'), awkwardText('/none')]
  const bundle = folder(bundleRunning(`print(${JSON.stringify(text)})\nexit(1)`, line))
  const { objectId, runId } = await launchFrom(call, bundle, text)
  await call('runs.wait', { runId })
  for (const route of [`/runs/${runId}`, '/runs', `/clusters/${objectId}`, '/bundles']) {
    await app.goTo(route)
    await expect(page.getByText('<b id=injected>').first()).toBeVisible()
    await expect(page.locator('#injected')).toHaveCount(0)
  }
})
