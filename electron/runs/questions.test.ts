import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { ansibles } from '../ansible/testing/play.ts'
import { scratchFolder } from '../platform/testing/files.ts'
import { questionsOf, settleQuestion } from './questions.ts'
import { planWith } from './testing/plans.ts'
import { scriptedRuns } from './testing/scripted-runs.ts'

const site = `
- hosts: localhost
  gather_facts: false
  tasks:
    - pause: { seconds: 1, prompt: Timed }
    - { pause: { prompt: "Name{{ '?' }} hunter2" }, register: who }
    - { ansible.builtin.pause: { prompt: Secret, echo: false }, register: secret }
    - debug: { msg: "{{ who.user_input }} said {{ secret.user_input }}" }
    - { name: Sure, action: ansible.legacy.pause, ignore_errors: true }
    - debug: { msg: Went past }`

test.each(ansibles)('with $label, a pause waits for the operator', { timeout: 90_000 }, async ({ executable }) => {
  const projectDir = scratchFolder({ 'site.yml': site })
  const playbooks = [join(projectDir, 'site.yml')]
  const job = {
    projectDir,
    playbooks,
    executable,
    inventory: { all: {} },
    hosts: [],
    extraVars: {},
    secrets: ['hunter2'],
  }
  const { store, launch, finish, log } = await scriptedRuns({ prepare: () => ({ type: 'ansible', job }) })
  const runId = await launch(planWith({ play: {} }))
  for (const [asked, answer] of [
    [{ prompt: 'Name? ********', hidden: false }, 'Zoë {{ 6 * 7 }}'],
    [{ prompt: 'Secret', hidden: true }, 'open sesame'],
    [{ task: 'Sure', prompt: '' }, null],
  ] as const) {
    await vi.waitFor(() => expect(questionsOf(store, runId)).toMatchObject([asked]), 40_000)
    settleQuestion(store, questionsOf(store, runId)[0]!.id, { operator: null, answer })
  }
  expect(await finish(runId)).toMatchObject({ status: 'failed', reason: expect.stringMatching(/“Sure”.*declined/) })
  expect(log(runId, 'play')).toContain('Zoë {{ 6 * 7 }} said ********')
  expect(log(runId, 'play')).not.toContain('Went past')
})
