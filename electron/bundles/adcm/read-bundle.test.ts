import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { scratchFolder } from '../../platform/testing/files.ts'
import { problemsOf, readFolder } from './testing/reading.ts'

const CLUSTER = 'type: cluster\nname: shop\nversion: 1.10\n'
const PLAYBOOK = '{name: run, script: run.yaml, script_type: ansible}'
const JOB = 'type: job, script: run.yaml, script_type: ansible'
const SWITCH = '{name: switch, script: bundle_switch, script_type: internal}'
const UPGRADE = 'name: up, versions: {min: 1, max_strict: 2.0}'

function read(cluster: string, files: Record<string, string> = {}) {
  return readFolder(scratchFolder({ 'config.yaml': CLUSTER + cluster, ...files }))
}

function service(body: string) {
  return { 'db/config.yml': `type: service\nname: db\nversion: 2.0\n${body}` }
}

describe('a valid bundle', () => {
  test('passes settings down and resolves paths', () => {
    const { version, prototypes } = read(
      'config_group_customization: true\nflag_autogeneration: {enable_outdated_config: true}',
      {
        ...service(`
venv: 2.9
license: ./EULA
actions:
  grow:
    type: task
    allow_to_terminate: true
    params: {ansible_tags: all}
    hc_acl: [{component: server, action: add}]
    scripts:
      - {name: near, script: ./near.yaml, script_type: ansible, on_fail: broken}
      - {name: far, script: far.yaml, script_type: ansible, params: {}, allow_to_terminate: false}
components:
  client:
  server:
    requires: [{component: client}]
    config: [{name: port, type: integer}]`),
        'db/EULA': '\uFEFFTerms\r\n',
      },
    )
    expect(version).toBe('1.1')
    expect(prototypes.map(({ key }) => key)).toEqual(['shop', 'db', 'db.client', 'db.server'])
    expect(prototypes[1]).toMatchObject({ license: { path: 'db/EULA', text: 'Terms\n' } })
    expect(prototypes[1]!.actions).toMatchObject([
      { venv: '2.9', mappingRules: [{ service: 'db', component: 'server', action: 'add' }] },
    ])
    expect(prototypes[1]!.actions[0]!.scripts).toEqual([
      expect.objectContaining({
        script: 'db/near.yaml',
        params: { ansible_tags: 'all' },
        allowToTerminate: true,
        onFail: { state: 'broken', set: [], unset: [] },
      }),
      expect.objectContaining({ script: 'far.yaml', params: {}, allowToTerminate: false }),
    ])
    expect(prototypes[3]).toMatchObject({
      version: '2.0',
      flagsOutdatedConfig: true,
      requires: [{ service: 'db', component: 'client' }],
      config: [{ groupCustomization: true, required: true, default: null }],
    })
  })

  test('makes an action available by states, by masking, or never', () => {
    const { actions } = read(`
actions:
  never: {${JOB}}
  always: {${JOB}, masking: }
  old: {${JOB}, states: {available: [created], on_success: installed}}
  masked: {${JOB}, masking: {multi_state: {unavailable: [busy]}}, on_success: {multi_state: {set: [done]}}}`)
      .prototypes[0]!
    expect(actions).toMatchObject([
      { masking: { state: { available: [] } }, scripts: [{ name: 'never' }] },
      { masking: { state: { available: 'any' } } },
      { masking: { state: { available: ['created'] } }, onSuccess: { state: 'installed' } },
      { masking: { multiState: { available: 'any', unavailable: ['busy'] } }, onSuccess: { set: ['done'] } },
    ])
  })

  test('may use the old config form, and redefine a parameter of an object', () => {
    expect(read('config: {tls: {type: {type: string}}, port: {type: integer}}').prototypes[0]!.config).toMatchObject([
      { name: 'tls', type: 'group', subs: [{ name: 'type', type: 'string' }] },
      { name: 'port', type: 'integer' },
    ])
    const repeated = 'config: [{name: a, type: text}, {name: b, type: text}, {name: a, type: float, default: 1.0}]'
    expect(read(repeated).prototypes[0]!.config).toMatchObject([
      { name: 'a', default: { __float: '1.0' } },
      { name: 'b' },
    ])
  })

  test('may leave a required default empty in a launch form or an inactive group', () => {
    const empty = "[{name: a, type: string, default: ''}]"
    const text = `config: [{name: g, type: group, activatable: true, subs: ${empty}}]\nactions: {go: {${JOB}, config: ${empty}}}`
    expect(problemsOf(() => read(text))).toEqual([])
  })

  test.each([
    ['[2]', { kind: 'range', min: 2, max: 2 }],
    ['[1, 3]', { kind: 'range', min: 1, max: 3 }],
    ['[1, +]', { kind: 'range', min: 1 }],
    ['[+]', { kind: 'all' }],
    ['[odd]', { kind: 'odd', min: 1 }],
    ['[0, odd]', { kind: 'odd', min: 0 }],
    ['[odd, 3]', { kind: 'range', min: 0 }],
  ])('reads the constraint %s', (written, constraint) => {
    expect(read('', service(`components: {a: {constraint: ${written}}}`)).prototypes[2]!.constraint).toEqual(constraint)
  })

  test('of contract 2.1 may have script groups, wizards and Python templates', () => {
    const { actions } = read(
      `
contract_version: 2.1
venv: '2.16'
actions:
  grouped: {scripts: [{group: {type: parallel, name: both, scripts: [${PLAYBOOK}]}}]}
  guided:
    wizard_template: {file: {path: steps.py, entrypoint: stages}, engine: {type: python}}
    scripts: [{name: map, script: hc_apply, script_type: internal}]`,
      { 'steps.py': '' },
    ).prototypes[0]!
    expect(actions).toMatchObject([
      { venv: '2.16', scripts: [{ type: 'group', execution: 'parallel', scripts: [{ name: 'run' }] }] },
      { wizardTemplate: { engine: 'python', path: 'steps.py', entrypoint: 'stages' } },
    ])
  })

  test('has upgrades with and without scripts', () => {
    const text = `upgrade: [{${UPGRADE}, from_edition: any}, {${UPGRADE}, states: {available: any, on_success: new}, scripts: [${SWITCH}]}]`
    expect(read(text).prototypes[0]!.upgrades).toMatchObject([
      {
        versions: { min: { version: '1', strict: false }, max: { version: '2.0', strict: true } },
        fromEditions: 'any',
        action: undefined,
      },
      { fromEditions: ['community'], action: { onSuccess: { state: 'new' }, scripts: [{ script: 'bundle_switch' }] } },
    ])
  })
})

describe('an invalid bundle', () => {
  test('has all its problems listed by file and line, each with a remedy', () => {
    const cluster = 'dispaly_name: Shop\nconfig:\n  - name: port\n    type: string\n    default: 80\n'
    expect(problemsOf(() => read(cluster, service('requires:\n  - service: shp\nmonitoring: pasive')))).toEqual([
      'config.yaml:4: dispaly_name: The key "dispaly_name" is not allowed here. Did you mean "display_name"?',
      'config.yaml:8: config[port].default: The value is an integer, not text. Put it in quotes.',
      'db/config.yml:5: requires[0].service: The bundle has no service "shp". Use one of db.',
      'db/config.yml:6: monitoring: "pasive" is not allowed here. Did you mean "passive"?',
    ])
  })

  test('is not blamed for references into a file that cannot be parsed', () => {
    const cluster = `actions: {go: {${JOB}, hc_acl: [{service: db, component: a, action: add}]}}`
    expect(problemsOf(() => read(cluster, service('\tcomponents:')))).toEqual([
      expect.stringMatching(/^db\/config.yml:4: Not valid YAML/),
    ])
  })

  test.each([
    ['contract_version: 3', /"3.0" is not allowed/],
    ['contract_version: "2.1"', /"venv" is required/],
    [`contract_version: "2.0"\nactions: {go: {type: task, scripts: [${PLAYBOOK}]}}`, /"type" is not allowed/],
    ['config: [{name: a b, type: text}]', /not a valid name/],
    ["config: [{name: a, type: text, default: ''}]", /required parameter is empty/],
    ['config: [{name: a, type: text, pattern: "("}]', /regular expression/],
    ['config: [{name: a, type: text, read_only: any, writable: [created]}]', /exclude each other/],
    ['config: [{name: a, type: option, option: {one: 1}, default: 2}]', /must be one of 1/],
    ['config: [{name: a, type: map, default: {port: 1}}]', /default.port: The value is an integer/],
    ['config: [{name: a, type: file, default: ./../secret}]', /outside the bundle/],
    ['config: [{name: a, type: structure, yspec: absent.yaml}]', /no file "absent.yaml"/],
    ['config: [{name: a, type: selection_group, subs: [{name: b, type: text}]}]', /among plain groups/],
    ['config: [{name: a, type: variant, source: {type: builtin, name: host, args: {predicate: in_hcc}}}]', /"in_hc"\?/],
    ['actions: {go: {type: job, script: a/../../b, script_type: ansible}}', /outside the bundle/],
    ['actions: {go: {type: task, scripts: []}}', /no scripts/],
    [`actions: {go: {type: task, scripts: [${SWITCH}]}}`, /only in an upgrade/],
    [`actions: {go: {${JOB}, masking: , states: {available: any}}}`, /exclude each other/],
    [`actions: {on: {${JOB}}}`, /Put it in quotes/],
    [`upgrade: [{${UPGRADE}, scripts: [${PLAYBOOK}]}]`, /exactly one bundle_switch/],
    [`upgrade: [&up {${UPGRADE}, scripts: [${SWITCH}]}, *up]`, /earlier upgrade has the same/],
    ['upgrade: [{name: up, versions: {min: 1}}]', /"max" or "max_strict"/],
    ['export: absent', /no top-level entry "absent"/],
    ['import: {other: {versions: {min: 1.9, max: 1.10}}}', /above the highest, 1.1\./],
  ])('%j is refused', (cluster, reason) => {
    expect(problemsOf(() => read(cluster))).toContainEqual(expect.stringMatching(reason))
  })

  test.each([
    [{ 'more/config.yaml': CLUSTER }, /already defines a cluster/],
    [{ ...service(''), 'more/config.yaml': 'type: service\nname: db\nversion: 3' }, /"db" is already defined/],
    [{ 'roles/web/vars/config.yml': 'port: 80' }, /rename one that is something else/],
    [{ 'config.yaml': 'type: provider\nname: cloud\nversion: 1' }, /no host definition/],
    [{ 'config.yaml': '[]' }, /defines anything/],
    [service('requires: [{service: db}]'), /requires itself/],
    [service('components: {a: {bound_to: {service: db, component: a}}}'), /bound to itself/],
  ])('the files %j are refused', (files, reason) => {
    expect(problemsOf(() => read('', files))).toEqual([expect.stringMatching(reason)])
  })

  test('may not read a file through a link that leaves it', () => {
    const folder = scratchFolder({ 'bundle/config.yaml': `${CLUSTER}license: terms`, private: 'secret' })
    symlinkSync('../private', join(folder, 'bundle/terms'))
    expect(problemsOf(() => readFolder(join(folder, 'bundle')))).toEqual([expect.stringMatching(/outside the bundle/)])
  })
})
