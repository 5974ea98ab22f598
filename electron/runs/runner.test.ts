import { sql } from 'drizzle-orm'
import { spawn } from 'node:child_process'
import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { chain } from '../../shared/plan.ts'
import { Refusal } from '../../shared/problem.ts'
import { MARK_VARIABLE } from '../ansible/process-tree.ts'
import { isAlive } from '../ansible/testing/processes.ts'
import type { Work } from '../planning/run-kind.ts'
import { readSetting, writeSetting } from '../store/settings.ts'
import { scratchStore } from '../store/testing/scratch-store.ts'
import { listRuns } from './history.ts'
import { createJobFolder } from '../ansible/job-folder.ts'
import { launch, propose } from './launch.ts'
import { recordJobStart, recordStepStart } from './journal.ts'
import { planWith } from './testing/plans.ts'
import { python, scriptedRuns, type ScriptedRequest } from './testing/scripted-runs.ts'

const patiently = { timeout: 30_000 }
const NOOP: Work = { type: 'noop' }
const LINGERING = 'import subprocess, time\nprint(subprocess.Popen(["sleep", "600"]).pid)\ntime.sleep(600)'

/** Steps that end when the test says so. */
function gates() {
  const open = new Map<string, () => void>()
  onTestFinished(() => open.forEach((release) => release()))
  return {
    prepare: (_: unknown, { id }: { id: string }) => new Promise<Work>((resolve) => open.set(id, () => resolve(NOOP))),
    started: () => [...open.keys()].join(' '),
    end: (id: string) => open.get(id)!(),
  }
}

test('a failed internal step changes nothing, stops the run and tells the kind', async () => {
  const runs = await scriptedRuns({
    prepare: (run, { id }) => ({
      type: 'internal',
      apply() {
        run.saveState(`${run.state}, ${id}`)
        if (id === 'b') throw new Refusal('invalid', 'No.', [{ message: run.state, remedy: 'Mend it.' }])
        return ['Done.']
      },
    }),
    ended: (run, status, step) => [`${run.state}: ${status} at ${step?.id}`],
  })
  const internal = { type: 'internal' } as const
  const id = await runs.launch(planWith({ a: internal, b: internal, c: internal }, 'a>b b>c'))
  expect(await runs.finish(id)).toMatchObject({
    status: 'failed',
    stepsEnded: 3,
    notes: ['first state, a: failed at b'],
  })
  expect(runs.steps(id)).toMatchObject({ a: { status: 'success' }, b: { status: 'failed' }, c: { status: 'skipped' } })
  expect([runs.log(id, 'a'), runs.log(id, 'b')]).toEqual(['Done.\n', 'No.\nfirst state, a, b Mend it.\n'])
})

test('a launch is refused, leaving no run, if the plan differs from the preview or the kind objects', async () => {
  const runs = await scriptedRuns({
    prepare: () => NOOP,
    started({ plan }) {
      if (plan.steps[0]!.id === 'locked') throw new Refusal('conflict', 'It is locked.')
    },
  })
  const request = (step: string): ScriptedRequest => ({ kind: 'scripted', plan: planWith({ [step]: {} }) })
  const { fingerprint } = await runs.runner.preview(request('a'))
  await expect(runs.runner.launch(request('b'), { operator: null, fingerprint })).rejects.toThrow('has changed')
  await expect(runs.runner.launch(request('locked'), { operator: null })).rejects.toThrow('It is locked.')
  await runs.finish(await runs.runner.launch(request('a'), { operator: 'ops', fingerprint }))
  const page = listRuns(runs.store, runs.runner.liveness, {
    offset: 0,
    limit: 9,
    statuses: ['success', 'queued'],
    search: 'TES',
  })
  expect(page).toMatchObject({ total: 1, runs: [{ status: 'success', operator: 'ops' }] })
})

test('runs share the job slots, and one that waits says for what', async () => {
  const steps = gates()
  const runs = await scriptedRuns(steps)
  runs.runner.setLimits({ jobs: 2, forks: 100 })
  const first = await runs.launch(planWith({ a: {}, b: {}, c: {} }))
  const second = await runs.launch(planWith({ x: {} }))
  expect(runs.get(second)).toMatchObject({ status: 'queued', waitingFor: 'a free job slot (2 at a time)' })
  expect(runs.steps(first).c!.waitingFor).toContain('job slot')
  steps.end('b')
  await vi.waitFor(() => expect(steps.started()).toBe('a b x'), patiently)
  steps.end('x')
  await vi.waitFor(() => expect(steps.started()).toBe('a b x c'), patiently)
  for (const id of ['a', 'c']) steps.end(id)
  expect(await runs.finish(first)).toMatchObject({ status: 'success', waitingFor: null })
})

test('a run waits for an earlier one that holds its machine, and can be cancelled meanwhile', async () => {
  const steps = gates()
  const runs = await scriptedRuns(steps)
  const machines = [{ id: 7, name: 'db1' }]
  const first = await runs.launch(planWith({ a: {} }), machines)
  const second = await runs.launch(planWith({ b: {} }), machines)
  const third = await runs.launch(planWith({ c: { type: 'noop' } }), machines)
  expect(runs.get(second).waitingFor).toBe(`run ${first} (Test), which works on db1`)
  runs.runner.cancel(second)
  expect([runs.get(second).status, runs.get(third).status]).toEqual(['cancelled', 'queued'])
  steps.end('a')
  expect([(await runs.finish(third)).status, steps.started()]).toEqual(['success', 'a'])
})

test('2,000 noops need no job and cause few events', async () => {
  const stepEnded = vi.fn<() => void>()
  const runs = await scriptedRuns({ prepare: () => NOOP, stepEnded })
  const topics: string[] = []
  runs.store.subscribe(({ topic }) => topics.push(topic))
  const plan = planWith(Object.fromEntries(Array.from({ length: 2000 }, (_, n) => [`s${n}`, { type: 'noop' }])))
  const id = await runs.launch({ ...plan, edges: chain(plan.steps) })
  expect(await runs.finish(id)).toMatchObject({ status: 'success', stepsEnded: 2000 })
  await runs.runner.close()
  expect([stepEnded.mock.calls.length, runs.steps(id).s9!.jobs, topics]).toEqual([2000, [], ['estate', 'run']])
})

test('a step that outlasts its timeout fails, and may be ignored', async () => {
  const runs = await scriptedRuns({
    prepare: (_, { id }) => (id === 'a' ? { type: 'sleep', seconds: 600 } : python('print("it is hunter2")')),
  })
  const id = await runs.launch(
    planWith({ a: { type: 'sleep', timeoutSeconds: 0.05, onFailure: 'ignore' }, b: {} }, 'a>b'),
  )
  expect((await runs.finish(id)).status).toBe('success')
  expect(runs.steps(id).a).toMatchObject({ status: 'failed', reason: 'Timed out after 0.05 seconds.' })
  expect(runs.log(id, 'b')).toBe('it is ********\n')
})

test.each(['cancelled', 'interrupted'] as const)('a run is %s only once its processes are gone', async (status) => {
  const runs = await scriptedRuns({ prepare: () => python(LINGERING) })
  const id = await runs.launch(planWith({ a: {}, b: {} }, 'a>b'))
  await vi.waitFor(() => expect(runs.log(id, 'a')).toMatch(/^\d+\n/), patiently)
  if (status === 'cancelled') runs.runner.cancel(id)
  else void runs.runner.close()
  expect(runs.get(id)).toMatchObject({ status: 'running', cancelling: true })
  expect((await runs.finish(id)).status).toBe(status)
  expect(isAlive(parseInt(runs.log(id, 'a')))).toBe(false)
  expect(runs.steps(id)).toMatchObject({ a: { status }, b: { status: 'skipped' } })
  expect(readdirSync(join(runs.store.dataDir, 'running'))).toEqual([])
})

test.each(['prepare', 'stepEnded', 'ended'])(
  'a kind that throws in %s fails its run, and still releases its lock',
  async (hook) => {
    function trip(name: string): void {
      if (name === hook) throw new Error('Broken.')
    }
    const runs = await scriptedRuns({
      started: ({ store }) => writeSetting(store, 'lock', true),
      prepare: () => (trip('prepare'), NOOP),
      stepEnded: () => trip('stepEnded'),
      ended({ store }, status) {
        writeSetting(store, 'lock', undefined)
        if (status === 'success') trip('ended')
        return []
      },
    })
    const run = await runs.finish(await runs.launch(planWith({ a: {} })))
    expect(run).toMatchObject({ status: 'failed', reason: expect.stringContaining('Broken.') })
    expect(readSetting(runs.store, 'lock')).toBeUndefined()
  },
)

test('a log that cannot be written fails its run', async () => {
  const runs = await scriptedRuns({ prepare: () => NOOP })
  writeFileSync(join(runs.store.dataDir, 'logs'), '')
  expect((await runs.finish(await runs.launch(planWith({ a: {} })))).reason).toContain('ENOTDIR')
})

test('while the store cannot be written a run fails with the reason, which is stored later', async () => {
  const steps = gates()
  const ended = vi.fn<() => string[]>(() => ['Unlocked.'])
  const runs = await scriptedRuns({ ...steps, ended })
  const id = await runs.launch(planWith({ a: {}, b: {} }, 'a>b'))
  runs.store.db.run(sql`pragma query_only = on`)
  steps.end('a')
  expect(await runs.finish(id)).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('readonly'),
    notes: [],
  })
  runs.store.db.run(sql`pragma query_only = off`)
  await vi.waitFor(() => expect(runs.get(id)).toMatchObject({ status: 'failed', notes: ['Unlocked.'] }), patiently)
  expect(steps.started()).toBe('a')
})

test('after a crash a run is interrupted, and only processes that are still ours are stopped', async () => {
  const store = scratchStore()
  const plan = planWith({ a: {}, b: {}, c: {} }, 'a>c')
  const kinds = { scripted: { plan: () => ({ plan, state: 'kept', objectId: null }), prepare: () => NOOP } }
  const { run } = launch(store, await propose(store, kinds, { kind: 'scripted' }), { operator: null })
  const [ours, another] = plan.steps.slice(0, 2).map((step) => {
    const mark = crypto.randomUUID()
    const env = { ...process.env, [MARK_VARIABLE]: mark }
    const child = spawn('sleep', ['600'], { env, detached: true, stdio: 'ignore' })
    onTestFinished(() => void child.kill())
    recordStepStart(run, step)
    createJobFolder(store.dataDir, recordJobStart(run, step, { instanceGroup: 'local', forks: 1 })).noteProcess(
      step.id === 'a' ? mark : crypto.randomUUID(),
    )
    return child.pid!
  })

  const runs = await scriptedRuns({ prepare: () => NOOP, ended: ({ state }, status) => [`${state} ${status}`] }, store)
  expect(runs.get(run.id)).toMatchObject({ status: 'interrupted', notes: ['kept interrupted'] })
  expect(runs.steps(run.id)).toMatchObject({ a: { jobs: [{ status: 'interrupted' }] }, c: { status: 'skipped' } })
  expect([isAlive(ours!), isAlive(another!)]).toEqual([false, true])
  expect(existsSync(join(store.dataDir, 'running'))).toBe(false)
})
