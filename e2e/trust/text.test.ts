import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchConsole } from '../../electron/api/testing/scratch-console.ts'
import { readYaml } from '../../electron/formats/yaml/read.ts'
import { scratchFolder } from '../../electron/platform/testing/files.ts'
import type { Call } from '../../shared/contract/index.ts'
import { SELECTOR_RULE } from '../../shared/template-marks.ts'
import { runCli } from '../support/cli.ts'
import { awkwardLine, awkwardText } from './awkward-text.ts'
import { adcmCluster, fuelCluster, jobTemplate, playbook, runToEnd } from './estate.ts'

interface Trial {
  call: Call
  text: string
  /** For fields that take one line. */
  line: string
  /** A task that notes what the expressions hold, and the function that reads its note. */
  noting: (expressions: Record<string, string>) => Record<string, Record<string, string>>
  noted: () => unknown
}

async function throughAdcm({ call, text, line, noting, noted }: Trial) {
  const values = { string: line, text, password: line, list: [line], map: { key: line }, json: { deep: [text] } }
  const config = Object.keys(values).map((type) => ({ name: type, type, required: false }))
  const objectId = await adcmCluster(
    call,
    {
      config,
      config_group_customization: true,
      actions: {
        note: {
          type: 'task',
          masking: null,
          config,
          scripts_template: { file: { path: 's.j2' }, engine: { type: 'jinja2' } },
        },
      },
    },
    {
      's.j2': `
- {name: set, script: set.yaml, script_type: ansible}
- name: group
  script_type: internal
  script: host_group_manage
  params:
    operation: add
    groups: [{type: action_host_group, name: rendered, object: {type: cluster}, description: "{{ task.config.text }}"}]
- name: note
  display_name: "{{ task.config.string }}"
  script: note.yaml
  script_type: ansible
  params: {given: "{{ task.config.text }}"}`,
      'set.yaml': playbook([
        { adcm_state: { type: 'cluster', state: '{{ job.config.string }}' } },
        { adcm_multi_state_set: { type: 'cluster', state: '{{ job.config.string }}' } },
      ]),
      'note.yaml': playbook([
        noting({
          config: 'cluster.config.string, cluster.config.list[0], cluster.config.map.key, cluster.config.password ~ ""',
          form: 'job.config.text, job.config.json.deep[0], cluster.config.text, job.params.given',
          states: 'cluster.state, cluster.multi_state[0]',
        }),
        { debug: { msg: '{{ job.config.text }}' } },
      ]),
    },
  )
  await call('config.set', {
    objectId,
    changes: Object.entries(values).map(([key, value]) => ({ key, value })),
    message: text,
  })
  await call('clusters.update', { clusterId: objectId, description: text })
  const hostIds = (await call('hosts.list', { clusterId: objectId })).map(({ id }) => id)
  await call('hostGroups.create', {
    ownerId: objectId,
    type: 'config_host_group',
    name: line,
    description: text,
    hostIds,
  })
  const run = await runToEnd(call, { kind: 'action', objectId, action: 'note', form: { values, active: {} } })

  expect(run.status, run.log).toBe('success')
  expect(noted()).toEqual({ config: Array(4).fill(line), form: Array(4).fill(text), states: [line, line] })
  expect(await call('hostGroups.list', { ownerId: objectId })).toMatchObject([
    { description: text },
    { description: text },
  ])
  await expect(call('hosts.update', { hostId: hostIds[0]!, name: line })).rejects.toMatchObject({ code: 'invalid' })
  for (const field of ['address', 'user', 'keyFile', 'becomeMethod', 'becomeUser', 'jumpAddress'])
    await expect(call('connections.set', { hostIds, changes: { [field]: line } })).rejects.toThrow('not valid')
  return run
}

async function throughTemplate({ call, text, line, noting, noted }: Trial) {
  const output = join(scratchFolder({ output: text }), 'output')
  const tasks = [
    { raw: `cat ${output} >&2; cat ${output}; exit 1`, register: 'said', ignore_errors: true },
    noting({ given: 'answer, given, said.stdout', tags: 'ansible_run_tags, ansible_skip_tags' }),
  ]
  const { templateId, clusterId } = await jobTemplate(call, {
    'inventory/hosts': 'here ansible_connection=local',
    'site.yml': playbook(tasks, { tags: ['always'], vars_prompt: [{ name: 'answer', private: false }] }),
  })
  const asked = ['limit', 'tags', 'skipTags', 'variables'] as const
  await call('templates.update', { templateId, changes: { name: line, description: text, asked: [...asked] } })
  for (const field of ['limit', 'tags', 'skipTags']) {
    const request = { kind: 'template', templateId, prompts: { [field]: line } } as const
    await expect(call('runs.launch', { request })).rejects.toMatchObject({ problems: [{ message: SELECTOR_RULE }] })
  }
  const word = line.replace(/\{\{.*\}\}/, '')
  const prompts = { limit: `here,${word}`, tags: word, skipTags: word, variables: JSON.stringify({ given: text }) }
  const run = await runToEnd(call, { kind: 'template', templateId, prompts, answers: { answer: text } })

  expect(run.status, run.log).toBe('success')
  expect(noted()).toEqual({ given: [text, text, text], tags: [[word], [word]] })
  await expect(call('inventory.saveGroup', { clusterId, name: line, create: true })).rejects.toThrow('not saved')
  return run
}

async function throughFuel({ call, line }: Trial) {
  const run = await runToEnd(call, { kind: 'plugins', clusterId: await fuelCluster(call, 'text', line) })
  const { platform } = await call('plugins.list', { clusterId: run.clusterId! })

  expect(run.status, run.log).toBe('success')
  const settings = readYaml(readFileSync(join(platform.folder, 'astute.yaml'), 'utf8'), { file: 'astute.yaml' })
  expect(settings.value).toMatchObject({ sample: { given: line } })
  return run
}

test.each([
  ['configuration, launch forms, groups and states', throughAdcm],
  ["answers, variables, limits, tags and hosts' output", throughTemplate],
  ['plugin settings', throughFuel],
])('text stays text in %s', { timeout: 200_000 }, async (_, through) => {
  const [markers, note] = [scratchFolder(), join(scratchFolder(), 'note')]
  const { call, dataDir } = scratchConsole()
  const { id } = await through({
    call,
    text: awkwardText(markers),
    line: awkwardLine(markers),
    noting(expressions) {
      const members = Object.entries(expressions).map(([name, list]) => `'${name}': [${list}]`)
      return { copy: { dest: note, content: `{{ {${members.join()}} | to_json }}` } }
    },
    noted: () => JSON.parse(readFileSync(note, 'utf8')),
  })

  for (const args of [
    ['run', 'log', `${id}`],
    ['run', 'show', `${id}`],
    ['cluster', 'list'],
  ]) {
    const { exitCode, stdout, stderr } = await runCli({ dataDir }, args)
    expect(exitCode, stderr).toBe(0)
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n\t]/u)
  }
  expect(readdirSync(markers)).toEqual([])
})
