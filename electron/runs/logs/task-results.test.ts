import { join } from 'node:path'
import { expect, test } from 'vitest'
import type { RowSpan } from '../../../shared/log.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { planWith } from '../testing/plans.ts'
import { scriptedRuns } from '../testing/scripted-runs.ts'
import { failuresOf, firstFailureOf, matrixOf, spansOf, tasksOf } from './task-results.ts'

const PLAYBOOK = `
- name: Work
  hosts: all
  gather_facts: false
  tasks:
    - { name: Loop, assert: { that: true, quiet: true }, loop: [x, y] }
    - block: [{ name: Stumble, fail: { msg: Rescued }, when: inventory_hostname == 'a' }]
      rescue: [{ name: Wait, debug: {}, register: seen, until: false, retries: 2, delay: 0, ignore_errors: true }]
    - { name: Break, fail: { msg: It broke }, when: inventory_hostname != 'a' }
`

test('the results of a real playbook are tied to their rows of the log', async () => {
  const projectDir = scratchFolder({ 'site.yml': PLAYBOOK, 'nobody.yml': '- { hosts: nobody, tasks: [] }' })
  const inventory = { all: { hosts: { a: {}, b: {}, c: {} }, vars: { ansible_connection: 'local' } } }
  const runs = await scriptedRuns({
    prepare: (_, { id }) => ({
      type: 'ansible',
      job: { projectDir, playbooks: [join(projectDir, `${id}.yml`)], inventory, hosts: [], extraVars: {}, secrets: [] },
    }),
  })
  const { store } = runs
  const runId = await runs.launch(planWith({ nobody: {}, site: {} }, 'nobody>site'))
  expect(await runs.finish(runId)).toMatchObject({
    status: 'failed',
    stepsWithoutHosts: 1,
    reason: 'site: Failed on b, c: It broke',
  })
  const jobId = runs.steps(runId).site!.jobs[0]!.id
  const lines = runs.log(runId, 'site').split('\n')
  const textOf = (spans: RowSpan[]) =>
    spans.flatMap((span) => lines.slice(...span)).map((line) => line.replace(/ (\*|=>).*/, ''))

  expect(tasksOf(store, jobId).map(({ row, counts }) => [textOf([[row, row + 1]])[0], counts])).toEqual([
    ['TASK [Loop]', { ok: 3 }],
    ['TASK [Stumble]', { ignored: 1, skipped: 2 }],
    ['TASK [Wait]', { ignored: 1 }],
    ['TASK [Break]', { failed: 2, skipped: 1 }],
  ])
  expect(textOf(spansOf(store, { jobId, host: 'b' }))).toEqual([
    'TASK [Loop]',
    'ok: [b]',
    'ok: [b]',
    'TASK [Stumble]',
    'skipping: [b]',
    'TASK [Break]',
    'fatal: [b]: FAILED!',
  ])
  const row = firstFailureOf(store, jobId)!
  expect(lines[row]).toContain('It broke')
  expect(failuresOf(store, runId)).toEqual([
    { jobId, stepId: 'site', task: 'Break', status: 'failed', message: 'It broke', hosts: ['b', 'c'], row },
  ])
  expect(matrixOf(store, { jobId, offset: 1, limit: 2 })).toMatchObject({
    total: 3,
    hosts: [
      { host: 'c' },
      { host: 'a', cells: [{ status: 'ok' }, { status: 'ignored' }, { retries: 2 }, { task: 3 }] },
    ],
  })
})
