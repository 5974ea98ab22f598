import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchConsole } from '../../api/testing/scratch-console.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { arrangeScripts } from './script-steps.ts'

const script = (name, more = '') => `{name: ${name}, script: ${name}.py, script_type: python${more}}`

async function clusterWith(actions, files = {}) {
  const { call } = scratchConsole()
  const folder = scratchFolder({
    'config.yaml': `- type: cluster\n  name: app\n  version: 1\n  actions:\n${actions.replace(/^/gm, '    ')}\n`,
    'pass.py': '',
    'fail.py': 'raise SystemExit(1)',
    'wait.py': 'import signal; signal.pause()',
    ...files,
  })
  const bundle = await call('bundles.load', { path: folder })
  const { id: objectId } = await call('clusters.create', { name: 'prod', bundleId: bundle.id })
  const request = (action, more = {}) => ({ request: { kind: 'action', objectId, action, ...more } })
  const run = async (action, more) => call('runs.wait', await call('runs.launch', request(action, more)))
  const offered = async () => (await call('actions.list', { objectId })).map(({ name }) => name)
  return { call, folder, bundle, objectId, request, run, offered, cluster: () => call('objects.get', { objectId }) }
}

test('states and multi-states decide what is offered, and a run changes them', async () => {
  const { run, offered, cluster } = await clusterWith(`
never: {type: task, scripts: [${script('pass')}]}
install:
  type: task
  masking: {state: {available: [created]}}
  on_success: {state: installed, multi_state: {set: [fresh, old]}}
  scripts: [${script('pass')}]
break:
  type: task
  masking: {multi_state: {available: [fresh, other]}}
  on_fail: {state: broken, multi_state: {set: [by_action], unset: [fresh]}}
  scripts: [${script('pass')}, ${script('fail', ', on_fail: {multi_state: {set: [by_script]}}')}, ${script('pass')}]`)
  expect(await offered()).toEqual(['install'])
  await expect(run('break')).rejects.toMatchObject({
    problems: [{ message: expect.stringContaining('state created') }],
  })
  expect(await run('install')).toMatchObject({ status: 'success' })
  expect(await offered()).toEqual(['break'])
  expect(await run('break')).toMatchObject({ status: 'failed' })
  expect(await cluster()).toMatchObject({ state: 'broken', multiState: ['by_script', 'old'], concerns: [] })
})

test('a run locks its target against a second launch, and a cancelled one changes no state', async () => {
  const { call, request, objectId, cluster } = await clusterWith(
    `wait: {type: task, states: {available: any, on_success: done, on_fail: failed}, scripts: [${script('wait')}]}`,
  )
  const launches = await Promise.allSettled([
    call('runs.launch', request('wait')),
    call('runs.launch', request('wait')),
  ])
  expect(launches.map(({ status }) => status)).toEqual(['fulfilled', 'rejected'])
  const { runId } = launches[0].value
  expect(await call('actions.list', { objectId })).toMatchObject([
    { obstacles: [{ concern: { kind: 'lock', runId } }] },
  ])
  await call('runs.cancel', { runId })
  expect(await call('runs.wait', { runId })).toMatchObject({ status: 'cancelled' })
  expect(await cluster()).toMatchObject({ state: 'created', concerns: [] })
})

test('templates make the form and the scripts, and what is typed stays text all the way to a playbook', async () => {
  const out = join(scratchFolder(), 'seen.json')
  const { call, objectId, run } = await clusterWith(
    'go: {type: task, masking: , config_jinja: form.j2, scripts_jinja: scripts.j2}',
    {
      'form.j2':
        '- {name: note, type: text, default: "for {{ cluster.name }}"}\n- {name: key, type: secretfile}\n- {name: pin, type: password}',
      'scripts.j2': `- name: show
  script: show.yaml
  script_type: ansible
  params: {note: "{{ task.config.note }}", key: "{{ task.config.key }}", pin: {{ task.config.pin }} }`,
      'show.yaml': `- hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        dest: ${out}
        content: "{{ [job.params.note, job.config.note, lookup('file', job.params.key), job.params.pin | string] | to_json }}"`,
    },
  )
  expect((await call('actions.form', { objectId, action: 'go' })).values.values.note).toBe('for prod')
  const note = `"}\n- {name: x} {{ lookup('pipe', 'id') }} $(id)`
  const outcome = await run('go', { form: { values: { note, key: 'key text', pin: 'pin-1234' }, active: {} } })
  expect(outcome).toMatchObject({ status: 'success' })
  expect(JSON.parse(readFileSync(out, 'utf8'))).toEqual([note, note, 'key text', 'pin-1234'])
})

test('a reload keeps the cluster and its configuration, and outdates a preview', async () => {
  const { call, folder, bundle, objectId, request, offered } = await clusterWith(
    `go: {type: task, masking: , scripts: [${script('pass')}]}`,
  )
  const file = join(folder, 'config.yaml')
  const reload = () => call('bundles.reload', { bundleId: bundle.id })
  expect(await reload()).toMatchObject({ changed: false })
  appendFileSync(file, '  config: [{name: kept, type: integer, default: 1}, {name: gone, type: integer, default: 1}]\n')
  await reload()
  await call('config.set', {
    objectId,
    changes: [
      { key: 'kept', value: 2 },
      { key: 'gone', value: 3 },
    ],
  })
  const { fingerprint } = await call('runs.preview', request('go'))

  writeFileSync(file, readFileSync(file, 'utf8').replace('name: gone', 'name: new').replace('pass.py', 'fail.py'))
  expect(await reload()).toMatchObject({ changed: true, notes: [expect.stringContaining('gone')] })
  expect((await call('config.get', { objectId })).values.values).toEqual({ kept: 2, new: 1 })
  await expect(call('runs.launch', { ...request('go'), fingerprint })).rejects.toMatchObject({ code: 'conflict' })

  appendFileSync(file, '  colour: red\n')
  await expect(reload()).rejects.toMatchObject({ code: 'invalid' })
  expect(await offered()).toEqual(['go'])
  await expect(call('bundles.delete', { bundleId: bundle.id })).rejects.toThrow('used by prod')
})

test('a parallel group fans out and joins again', () => {
  const leaf = (name) => ({ type: 'ansible', name })
  const group = (execution, ...scripts) => ({ type: 'group', displayName: execution, execution, scripts })
  const { edges } = arrangeScripts([
    leaf('a'),
    group('parallel', leaf('b'), group('sequential', leaf('c'), leaf('d'))),
    leaf('a'),
  ])
  expect(edges.map(({ from, to }) => `${from} ${to}`)).toEqual(['1-a 2-b', '1-a 3-c', '3-c 4-d', '2-b 5-a', '4-d 5-a'])
})
