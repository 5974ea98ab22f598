import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createVault } from '../../formats/vault.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { project } from './testing/project.ts'

const LOCAL_HOSTS = `
[east]
e1
e2
[west]
w1
[east:vars]
zone=local
[all:vars]
ansible_connection=local
`

async function finish(call, request) {
  const { runId } = await call('runs.launch', { request })
  const run = await call('runs.wait', { runId })
  const steps = await call('runs.steps', { runId })
  const logs = await Promise.all(steps.map(({ jobs }) => call('logs.read', { jobId: jobs[0].id })))
  const textOf = ({ rows }) => rows.map(({ text }) => text).join('')
  return { run, steps: new Map(steps.map((step, index) => [step.stepId, { ...step, log: textOf(logs[index]) }])) }
}

test('each job sees only its bucket, and one that fails does not stop the other', { timeout: 60_000 }, async () => {
  const site = `
- hosts: all
  gather_facts: false
  tasks:
    - debug: msg="{{ inventory_hostname }} sees {{ groups.all | join('+') }} and {{ groups.west | length }} in the west"
    - fail:
      when: inventory_hostname == 'e1'`
  const { call, request } = await project({ limit: '!e2' }, { hosts: LOCAL_HOSTS, 'site.yml': site })
  await call('runs.setLimits', { jobs: 1, forks: 10 })
  const { run, steps } = await finish(call, request())
  expect(run.status).toBe('failed')
  expect(steps.get('bucket-local')).toMatchObject({
    status: 'failed',
    log: expect.stringContaining('e1 sees e1+e2 and 0'),
  })
  expect(steps.get('bucket-local')).not.toMatchObject({ log: expect.stringContaining('e2 sees') })
  expect(steps.get('fallback')).toMatchObject({ status: 'success', log: expect.stringContaining('w1 sees w1 and 1') })
})

test(
  'a project runs with its own configuration, variables and vault, and answers stay text',
  { timeout: 60_000 },
  async () => {
    const out = join(scratchFolder(), 'out.json')
    const files = {
      hosts: LOCAL_HOSTS,
      'ansible.cfg': '[defaults]\nroles_path = ./shared roles\n',
      'plays/group_vars/west.yml': createVault('prod', 'vault-opener').encrypt('beside: the playbook'),
      'shared roles/report/tasks/main.yml': `
- debug: msg="{{ phrase }} {{ db_password }}"
- copy: {dest: "${out}", content: "{{ [beside, greeting, port, own, given, hashed[:3], hashed == hashed] | to_json }}"}
  check_mode: false
- fail:
  when: not ansible_check_mode
- fail:
  tags: unwanted`,
      'plays/site.yml': `
- hosts: west
  gather_facts: false
  vars_prompt:
    - { name: greeting, private: false }
    - { name: port, private: false, default: 8080 }
    - { name: own }
    - { name: phrase }
    - { name: hashed, encrypt: sha512_crypt }
  roles: [report]`,
    }
    const variables = 'own: "{{ 1 + 1 }}!"\ndb_password: swordfish'
    const fields = {
      playbook: 'plays/site.yml',
      variables,
      check: true,
      skipTags: 'unwanted',
      instanceGroupRoutingVar: '',
    }
    const { call, request, templateId, clusterId, edit } = await project({ ...fields, asked: ['variables'] }, files)
    await call('vaults.set', { clusterId, id: 'prod', password: null })

    const shown = await call('templates.get', { templateId })
    expect(shown.variables).not.toContain('swordfish')
    await edit({ variables: shown.variables })
    expect((await call('templates.questions', { templateId })).map(({ name }) => name)).toEqual([
      'greeting',
      'port',
      'phrase',
      'hashed',
    ])
    await expect(
      call('runs.preview', { request: request({ answers: { phrase: '', hashed: 'x' } }) }),
    ).rejects.toMatchObject({
      problems: [{ field: 'answers.greeting' }],
    })
    const given = {
      answers: { greeting: '{{ 6 * 7 }}', phrase: 'open sesame', hashed: 'hunter22' },
      prompts: { variables: 'given: "{{ 2 * 2 }}"' },
    }
    await expect(call('runs.preview', { request: request(given) })).rejects.toThrow('vault password')

    const { run, steps } = await finish(call, request({ ...given, vaultPasswords: { prod: 'vault-opener' } }))
    expect(run).toMatchObject({ status: 'success', reason: null })
    expect(JSON.parse(readFileSync(out, 'utf8'))).toEqual([
      'the playbook',
      '{{ 6 * 7 }}',
      '8080',
      '2!',
      '{{ 2 * 2 }}',
      '$6$',
      true,
    ])
    expect(steps.get('job')).toMatchObject({ log: expect.stringContaining('"******** ********"') })
  },
)

test('the preview gives exact hosts where the patterns are plain, and otherwise an upper bound', async () => {
  const files = { 'site.yml': '- hosts: east:!e2\n- hosts: localhost\n', 'any.yml': '- hosts: "{{ target }}"\n' }
  const { call, request, edit } = await project({ instanceGroupRoutingVar: '' }, files)
  const step = async () => (await call('runs.preview', { request: request() })).plan.steps[0]
  expect(await step()).toMatchObject({ hosts: ['e1', 'localhost'], hostsAtMost: false })
  await edit({ playbook: 'any.yml', limit: 'east', timeoutSeconds: 30 })
  expect(await step()).toMatchObject({ hosts: ['e1', 'e2'], hostsAtMost: true, timeoutSeconds: 30 })
})

test('a template keeps its folder and cluster from being deleted, and refuses what cannot run', async () => {
  const { call, edit, bundleId, clusterId, templateId } = await project()
  await expect(edit({ playbook: '../site.yml' })).rejects.toThrow('holds no playbook')
  await expect(edit({ variables: '- a' })).rejects.toThrow('not a mapping')
  await expect(call('bundles.delete', { bundleId })).rejects.toThrow('1 template: Baseline')
  await expect(call('clusters.delete', { clusterId })).rejects.toThrow('1 template: Baseline')
  await call('templates.delete', { templateId })
  await call('bundles.delete', { bundleId })
  await call('clusters.delete', { clusterId })
})
