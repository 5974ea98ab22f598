import { expect, test } from 'vitest'
import { readYaml } from '../../formats/yaml/read.ts'
import { refusalOf } from '../../topology/testing/clusters.ts'
import { readConfigApply } from './grammar/config-apply.ts'
import { readHostGroupManage } from './grammar/host-groups.ts'
import { readHostManage } from './grammar/host-manage.ts'
import { readScriptParams } from './rendered.ts'

const reading = (read) => (text) => readScriptParams(readYaml(`{${text}}`).value, read)
const [hosts, groups, config] = [readHostManage, readHostGroupManage, readConfigApply].map(reading)
const add = (selector) => `operation: add_duplicates, source: [${selector}]`
const all = add('{type: cluster}')
const group = (more = '', type = 'config') => `{type: ${type}_host_group, name: g, object: {type: cluster}, ${more}}`
const rule = (action, component = 'c') => `{service: s, component: ${component}, action: ${action}}`

test.each([
  ['source: [{type: cluster}]', '"operation" is required'],
  ['operation: delete_duplicates', 'Did you mean "remove_duplicates"?'],
  [add(''), 'source: The list is empty'],
  ['operation: add_duplicates, source: null', '"source" is required'],
  [add('null'), 'The value is empty'],
  [add('{type: provider}'), '"provider" is not allowed'],
  [add('{type: cluster, cluster_name: ""}'), 'cluster_name: The name is empty'],
  [add('{type: cluster, cluster_name: " "}'), 'cluster_name: The name is empty'],
  [add('{type: cluster, cluster_name: null}'), 'cluster_name: The name is empty'],
  [add('{type: cluster, service_name: s}'), '"service_name" is not allowed'],
  [add('{type: service}'), '"service_name" is required'],
  [add('{type: component, service_name: s, component_name: ""}'), 'component_name: The name is empty'],
  [add('{type: host, host_name: h, cluster_name: c}'), '"cluster_name" is not allowed'],
  [add(group('cluster_name: c')), '"cluster_name" is not allowed'],
  [add('{type: config_host_group, name: g}'), '"object" is required'],
  [`${all}, target: [{cluster_name: null}]`, '"cluster_name" is required'],
  [`${all}, mapping_rules: [${rule('add', '""')}]`, 'component: The name is empty'],
  [`${all}, mapping_rules: [${rule('add')}, ${rule('remove')}]`, 'both add and remove s.c'],
  [`${all}, groups: [{type: action_host_group, name: ""}]`, 'name: The name is empty'],
  ['operation: remove_duplicates, source: [{type: cluster}], groups: []', '"groups" is not allowed'],
  ['operation: remove_duplicates, source: [{type: cluster}], target: []', '"target" is not allowed'],
  ['operation: add_to_groups, source: [{type: cluster}], groups: []', 'groups: The list is empty'],
  [
    `operation: add_to_groups, source: [{type: cluster}], groups: [${group()}], mapping_rules: []`,
    '"mapping_rules" is not allowed',
  ],
])('host_manage refuses %s', (text, message) => expect(refusalOf(() => hosts(text))).toContain(message))

test.each([
  ['operation: add, groups: []', 'The list is empty'],
  [`operation: add, groups: [${group()}, ${group()}]`, 'listed twice'],
  [`operation: add, groups: [${group('parameters: []', 'action')}]`, '"parameters" is not allowed'],
  [`operation: add, groups: [${group('hosts: [""]')}]`, 'The name is empty'],
  [
    'operation: add, groups: [{type: action_host_group, name: g, object: {type: provider}}]',
    '"provider" is not allowed',
  ],
  ...['hosts: []', 'parameters: []', 'description: d'].map((key) => [
    `operation: remove, groups: [${group(key)}]`,
    'is not allowed here',
  ]),
])('host_group_manage refuses %s', (text, message) => expect(refusalOf(() => groups(text))).toContain(message))

const change = (parameters) => `{object: {type: cluster}, parameters: [${parameters}]}`
test.each([
  ['', 'The list is empty'],
  [change('{key: a}'), '"value" is required'],
  [change('{key: a, value: 1}, {key: a, value: 2}'), 'parameter is listed twice'],
  [`${change('{key: a, value: 1}')}, ${change('{key: b, value: 1}')}`, 'object is listed twice'],
])('config_apply refuses %s', (text, message) =>
  expect(refusalOf(() => config(`changes: [${text}]`))).toContain(message),
)

test('a loop over nothing counts as left out, and text that looks like Jinja is a plain name', () => {
  expect(
    hosts(`${add('{type: cluster, cluster_name: {__ansible_unsafe: "{{ x }}"}}')}, target: null, groups: null`),
  ).toMatchObject({
    source: [{ cluster: '{{ x }}' }],
    targets: [],
    groups: [],
  })
})
