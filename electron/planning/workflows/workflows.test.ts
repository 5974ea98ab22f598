import { expect, test } from 'vitest'
import { addOperator } from '../../triggers/testing/operators.ts'
import { project, ZONED_HOSTS } from '../templates/testing/project.ts'

const LOCAL_PLAY = {
  'site.yml': '- hosts: localhost\n  gather_facts: false\n  tasks:\n    - fail:\n      when: broken is defined\n',
}
const node = (id, request, more = {}) => ({ id, name: id, target: { request }, ...more })

async function saved(call, nodes, edges = []) {
  const { id } = await call('workflows.save', { name: 'Release', nodes, edges })
  return { kind: 'workflow', workflowId: id } as const
}
async function finished(call, request) {
  return call('runs.wait', await call('runs.launch', { request }))
}
async function statuses(call, runId) {
  return Object.fromEntries((await call('runs.steps', { runId })).map(({ stepId, status }) => [stepId, status]))
}
/** The project's instance groups have no nodes, so a routed run waits until it is cancelled. */
async function firstChild(call, runId) {
  const childId = async () => (await call('runs.steps', { runId }))[0]?.jobs[0]?.childRunId
  await expect.poll(childId, { timeout: 20_000 }).toBeTruthy()
  return childId()
}

test('edges choose the way, a handled failure is a success, and nodes take no job slot', async () => {
  const { call, request } = await project({ instanceGroupRoutingVar: '', asked: ['variables'] }, LOCAL_PLAY)
  await call('runs.setLimits', { jobs: 1, forks: 10 })
  const broken = request({ prompts: { variables: 'broken: hunter2' } })
  const workflow = await saved(
    call,
    [node('report', request()), node('deploy', broken), node('verify', request()), node('undo', request())],
    [
      { from: 'deploy', to: 'verify', when: 'success' },
      { from: 'deploy', to: 'undo', when: 'failure' },
      { from: 'undo', to: 'report', when: 'always' },
      { from: 'verify', to: 'report', when: 'always' },
    ],
  )
  const run = await finished(call, workflow)
  expect(run.status).toBe('success')
  expect(await statuses(call, run.id)).toEqual({
    deploy: 'failed',
    verify: 'skipped',
    undo: 'success',
    report: 'success',
  })
  expect((await call('runs.list', {})).total).toBe(4)
  expect(JSON.stringify(await call('workflows.list', {}))).not.toContain('hunter2')
})

test('cycles, and prompts that the template does not ask for, are refused by name', async () => {
  const { call, request } = await project()
  const ring = ['ab', 'bc', 'ca'].map(([from, to]) => ({ from, to, when: 'success' }))
  const nodes = ['a', 'b', 'c'].map((id) => node(id, request()))
  await expect(saved(call, nodes, ring)).rejects.toThrow('cycle: a → b → c → a')
  await expect(saved(call, [node('a', request({ prompts: { limit: 'e1' } }))])).rejects.toMatchObject({
    problems: [{ field: 'limit' }],
  })
})

test('a routed node with a missing group fails its workflow, handled or not, while other runs go on', async () => {
  const hosts = ZONED_HOSTS.replace('zone=west-nodes', 'zone=nowhere')
  const { call, request } = await project({ asked: ['instanceGroups'] }, { ...LOCAL_PLAY, hosts })
  const unrouted = request({ prompts: { instanceGroups: ['local'] } })
  const workflow = await saved(
    call,
    [node('routed', request()), node('notify', unrouted)],
    [{ from: 'routed', to: 'notify', when: 'failure' }],
  )
  const [run, other] = await Promise.all([finished(call, workflow), finished(call, unrouted)])
  expect(run).toMatchObject({ status: 'failed', reason: expect.stringMatching(/^routed: .*nowhere/s) })
  expect(await statuses(call, run.id)).toEqual({ routed: 'failed', notify: 'success' })
  expect(other.status).toBe('success')
})

test('cancelling a workflow cancels its child, and cancelling the child fails the node', async () => {
  const { call, request } = await project({ limit: 'east' })
  const workflow = await saved(call, [node('waits', request())])
  const first = await call('runs.launch', { request: workflow })
  const childId = await firstChild(call, first.runId)
  await call('runs.cancel', first)
  expect((await call('runs.wait', first)).status).toBe('cancelled')
  expect((await call('runs.get', { runId: childId })).status).toBe('cancelled')

  const second = await call('runs.launch', { request: workflow })
  await call('runs.cancel', { runId: await firstChild(call, second.runId) })
  expect((await call('runs.wait', second)).status).toBe('failed')
})

test('a node needs the permission of both the owner and whoever launches', async () => {
  const estate = await project({ limit: 'east' })
  const workflow = await saved(estate.call, [node('a', estate.request())])
  const boss = await addOperator(estate, 'boss', 'admin')
  const east = await addOperator(boss, 'east', 'operator', ['east-nodes'])
  const resave = ({ call }) =>
    call('workflows.save', {
      workflowId: workflow.workflowId,
      name: 'Release',
      nodes: [{ id: 'a', name: 'a' }],
      edges: [],
    })
  const denied = { status: 'failed', reason: expect.stringContaining('east may not use the instance group west-nodes') }

  await expect(finished(boss.call, workflow)).rejects.toThrow('Save it again to become its owner')
  await resave(boss)
  expect(await finished(east.call, workflow)).toMatchObject(denied)
  expect(await resave(east)).toMatchObject({ owner: 'east' })
  expect(await finished(boss.call, workflow)).toMatchObject(denied)
  expect(await boss.call('audit.list', {})).toContainEqual(
    expect.objectContaining({ subject: expect.stringContaining('a node of run'), refusal: denied.reason }),
  )

  await boss.call('operators.remove', { operatorId: east.id })
  await addOperator(boss, 'east', 'admin')
  await expect(finished(boss.call, workflow)).rejects.toThrow('has no owner')
})

test('launch, relaunch, prompted groups and attaching a group each need the use permission', async () => {
  const estate = await project({ limit: 'east:west', asked: ['instanceGroups'] })
  const { request, clusterId } = estate
  const boss = await addOperator(estate, 'boss', 'admin')
  const east = await addOperator(boss, 'east', 'operator', ['east-nodes'])
  const launched = async ({ call }, request) => {
    const run = await call('runs.launch', { request })
    await call('runs.cancel', run)
    return (await call('runs.wait', run)).id
  }
  const denied = 'may not use the instance group west-nodes'

  await expect(launched(east, request())).rejects.toThrow(denied)
  expect((await boss.call('runs.list', {})).total).toBe(0)
  await expect(launched(east, request({ prompts: { instanceGroups: ['west-nodes'] } }))).rejects.toThrow(denied)
  await launched(east, request({ prompts: { instanceGroups: ['east-nodes'] } }))

  const again = { kind: 'template-relaunch', runId: await launched(boss, request()) }
  await expect(launched(east, again)).rejects.toThrow(denied)
  await expect(launched(east, { ...again, stepId: 'bucket-west-nodes' })).rejects.toThrow(denied)
  await launched(east, { ...again, stepId: 'bucket-east-nodes' })

  await expect(east.call('routing.set', { clusterId, instanceGroups: ['west-nodes'] })).rejects.toThrow(denied)
  await boss.call('routing.set', { clusterId, instanceGroups: ['west-nodes'] })
  await east.call('routing.set', { clusterId, instanceGroups: ['west-nodes', 'east-nodes'] })

  await boss.call('operators.update', { operatorId: east.id, instanceGroups: ['east-nodes', 'west-nodes'] })
  await launched(east, again)
})
