import { onTestFinished } from 'vitest'
import type { Call } from '../../../shared/contract/index.ts'
import { unwrap } from '../../../shared/problem.ts'
import { plainText } from '../../../shared/terminal-text.ts'
import { chooseAnsible } from '../../ansible/installations.ts'
import { dispatch } from '../../api/dispatch.ts'
import { loadBundle } from '../../bundles/library.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { createRunner } from '../../runs/runner.ts'
import type { Store } from '../../store/store.ts'
import { createProvider } from '../../topology/providers.ts'
import { serveTriggers } from '../../triggers/service.ts'

interface Played {
  status: string
  jobIds: number[]
  log: string
}

/** The contract on a store that the test also holds. */
export async function consoleOn(
  store: Store,
  executable?: string,
): Promise<{ call: Call; act: (objectId: number, action: string, more?: object) => Promise<Played> }> {
  const runner = await createRunner(store)
  onTestFinished(() => runner.close())
  if (executable) await chooseAnsible(store, executable)
  const services = { store, runner, triggers: await serveTriggers(store, runner, undefined), reopen: () => {} }
  const call = (async (method, input) => unwrap(await dispatch({ method, input }, services))) as Call

  async function act(objectId: number, action: string, more = {}): Promise<Played> {
    const run = await call('runs.launch', { request: { kind: 'action', objectId, action, ...more } })
    const { status } = await call('runs.wait', run)
    const jobIds = (await call('runs.steps', run)).flatMap(({ jobs }) => jobs.map(({ id }) => id))
    const logs = await Promise.all(jobIds.map((jobId) => call('logs.read', { jobId })))
    return { status, jobIds, log: plainText(logs.flatMap(({ rows }) => rows.map(({ text }) => text)).join('')) }
  }
  return { call, act }
}

export async function buildProvider(store: Store, files: Record<string, string>): Promise<number> {
  const bundle = await loadBundle(store, scratchFolder(files))
  return createProvider(store, { name: bundle.name, bundleId: bundle.id })
}
