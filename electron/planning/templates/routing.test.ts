import { expect, test } from 'vitest'
import { scratchConsole } from '../../api/testing/scratch-console.ts'
import { project, ZONED_HOSTS } from './testing/project.ts'

const BUCKETS = ['east-nodes: e1 e2', 'west-nodes: w1', 'local: x1']
const unrouted = { instanceGroupRoutingVar: '' }

/** Launches and cancels, which leaves a run to relaunch. */
async function earlierRun(call, request) {
  const { runId } = await call('runs.launch', { request })
  await call('runs.cancel', { runId })
  await call('runs.wait', { runId })
  return (stepId?: string) => ({ kind: 'template-relaunch' as const, runId, stepId })
}

test('one job for each bucket, of enabled hosts; a plain job for one bucket; an ordinary one for none', async () => {
  const { call, jobs, request, disable, edit } = await project()
  expect(await jobs()).toEqual(BUCKETS)
  const { plan } = await call('runs.preview', { request: request() })
  expect(plan).toMatchObject({ edges: [], steps: BUCKETS.map(() => ({ onFailure: 'branch', hostsAtMost: false })) })
  expect(plan.routing!.hosts).toContainEqual({ host: 'w1', value: 'west-nodes', decidedBy: 'group west' })
  await disable('w1', 'x1')
  expect(await jobs()).toEqual(['east-nodes: e1 e2'])
  await edit({ instanceGroupRoutingVar: 'unset' })
  expect(await jobs()).toEqual(['local: e1 e2'])
})

test("unrouted hosts use the template's groups, then the cluster's", async () => {
  const { call, jobs, edit, clusterId } = await project({ instanceGroups: ['west-nodes'] })
  await call('routing.set', { clusterId, instanceGroups: ['east-nodes'] })
  expect(await jobs()).toEqual([...BUCKETS.slice(0, 2), 'west-nodes,east-nodes: x1'])
  await edit({ preventFallback: true })
  expect((await jobs()).at(-1)).toBe('west-nodes: x1')
})

test('a limit is read against the whole inventory, and skips the buckets that it leaves empty', async () => {
  const { call, jobs, request } = await project({ asked: ['limit'] })
  const limited = (limit: string) => request({ prompts: { limit } })
  expect(await jobs(limited('all:!e2:!west'))).toEqual(['east-nodes: e1', 'local: x1'])
  expect(await jobs(limited('all[0]'))).toEqual(['east-nodes: e1'])
  expect((await call('runs.preview', { request: limited('east:west') })).plan.warnings).toEqual([
    'Skipped, having no host to work on: Unrouted hosts.',
  ])
  await expect(jobs(limited('typo'))).rejects.toThrow('The limit leaves no host')
})

test('unknown groups refuse the launch by name, even outside the limit, unless their hosts are disabled', async () => {
  const hosts = `lost1 zone=north\nlost2 zone=south\n${ZONED_HOSTS}`
  const { call, jobs, request, disable } = await project({ limit: 'east' }, { hosts })
  await expect(call('runs.launch', { request: request() })).rejects.toThrow(/north.*south/)
  expect((await call('runs.list', {})).total).toBe(0)
  await disable('lost1', 'lost2')
  expect(await jobs()).toEqual(['east-nodes: e1 e2'])
})

test('a launch is refused if its buckets are no longer those previewed', async () => {
  const { call, request, disable } = await project()
  const { fingerprint } = await call('runs.preview', { request: request() })
  await disable('e2')
  await expect(call('runs.launch', { request: request(), fingerprint })).rejects.toThrow('plan has changed')
})

test('routing excludes slicing; prompted groups override it; what is not asked is ignored', async () => {
  const { call, jobs, request, edit } = await project({ asked: ['sliceCount', 'instanceGroups'] })
  const given = (prompts) => request({ prompts })
  await expect(edit({ sliceCount: 2 })).rejects.toMatchObject({ problems: [{ field: 'instanceGroupRoutingVar' }] })
  await expect(edit({ instanceGroupRoutingVar: '1 zone' })).rejects.toMatchObject({ code: 'invalid' })
  await expect(jobs(given({ sliceCount: 2 }))).rejects.toThrow('cannot both route and slice')
  expect(await jobs(given({ instanceGroups: ['local'] }))).toEqual(['local: e1 e2 w1 x1'])
  expect(await jobs(given({ instanceGroups: ['local'], sliceCount: 2 }))).toEqual(['local: e1 w1', 'local: e2 x1'])
  expect(await jobs(given({ instanceGroups: [], limit: 'e1' }))).toEqual(BUCKETS)
  expect((await call('runs.preview', { request: given({ limit: 'e1' }) })).plan.warnings).toEqual([
    'Ignored, since the template does not ask for them: Limit.',
  ])
})

test('slices take turns by name, are at most as many as the hosts, and are skipped when empty', async () => {
  const { call, jobs, request, edit, disable } = await project({ ...unrouted, sliceCount: 3 })
  expect(await jobs()).toEqual(['local: e1 x1', 'local: e2', 'local: w1'])
  const relaunch = await earlierRun(call, request())
  await edit({ sliceCount: 9 })
  await disable('e2')
  expect(await jobs()).toEqual(['local: e1', 'local: w1', 'local: x1'])
  await expect(jobs(relaunch())).rejects.toThrow('no longer makes 3 slices')
  expect(await jobs(relaunch('slice-1'))).toEqual(['local: e1 x1'])
})

test('a calling host is neither routed nor sliced, and must lie within the limit', async () => {
  const { jobs, request, edit, idOf } = await project({ limit: 'east' })
  const calling = (name: string) => request({ callingHostId: idOf(name) })
  expect(await jobs(calling('e2'))).toEqual(['local: e2'])
  await edit({ ...unrouted, sliceCount: 2 })
  expect(await jobs(calling('e2'))).toEqual(['local: e2'])
  await expect(jobs(calling('w1'))).rejects.toThrow("outside the template's limit")
})

test('a relaunch recomputes the buckets, while that of one job keeps its bucket after edits', async () => {
  const { call, jobs, request, edit, disable } = await project({ asked: ['check'] })
  const relaunch = await earlierRun(call, request({ prompts: { check: true } }))
  await disable('x1')
  expect(await jobs(relaunch())).toEqual(BUCKETS.slice(0, 2))
  await edit({ ...unrouted, instanceGroups: ['local'] })
  await expect(jobs(relaunch())).rejects.toThrow('no longer routes')
  const again = await earlierRun(call, relaunch('bucket-west-nodes'))
  expect(await jobs(again())).toEqual(['west-nodes: w1'])
  await call('instanceGroups.delete', { name: 'west-nodes' })
  await expect(jobs(again())).rejects.toThrow('west-nodes')
  await edit({ asked: [] })
  await expect(jobs(relaunch('bucket-east-nodes'))).rejects.toThrow('no longer asks for what this run was given')
})

test('launch and relaunch need the use permission on every routed or prompted group', async () => {
  const { call, request, dataDir } = await project({ asked: ['instanceGroups'] })
  const relaunch = await earlierRun(call, request())
  const password = 'a long enough password'
  await call('operators.add', { name: 'boss', role: 'admin', password })
  await call('access.logIn', { name: 'boss', password })
  await call('operators.add', { name: 'east', role: 'operator', password, instanceGroups: ['east-nodes'] })
  const east = scratchConsole(dataDir)
  await east.call('access.logIn', { name: 'east', password })
  const prompted = request({ prompts: { instanceGroups: ['west-nodes'] } })
  for (const denied of [request(), prompted, relaunch(), relaunch('bucket-west-nodes')]) {
    await expect(east.call('runs.launch', { request: denied })).rejects.toThrow(
      'may not use the instance group west-nodes',
    )
  }
  await earlierRun(east.call, relaunch('bucket-east-nodes'))
})

test('a run waits for an earlier one on the same machines', async () => {
  const { call, request } = await project(unrouted)
  const first = await call('runs.launch', { request: request() })
  const second = await call('runs.launch', { request: request() })
  expect((await call('runs.get', second)).waitingFor).toContain(`run ${first.runId}`)
})
