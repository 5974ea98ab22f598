import { expect, test } from 'vitest'
import { scratchFolder } from '../../platform/testing/files.ts'
import { narrowHosts } from './playbook-hosts.ts'
import type { Forecast } from './rehearsal.ts'

const groups = new Map([
  ['web', ['w1', 'w2']],
  ['db.main', ['d1']],
])
const hosts = ['w1', 'w2', 'd1', 'spare'].map((name) => ({ name }))
const files = {
  'db/site.yml': '[{ hosts: db.main }]',
  'plain.yml': '[{ ping: }]',
  'roles/grow/tasks/main.yml': '[{ add_host: { name: spare, groups: web } }]',
}

/** The hosts of the last of a chain of playbooks. */
function reach(...playbooks: string[]) {
  const root = scratchFolder({ ...files, ...Object.fromEntries(playbooks.map((text, id) => [`${id}.yml`, text])) })
  const steps = playbooks.map((_, id) => ({
    id: `${id}`,
    script: { type: 'ansible', script: `${id}.yml` },
    hosts,
    groups,
  }))
  const edges = steps.slice(1).map(({ id }, index) => ({ from: `${index}`, to: id, when: 'success' as const }))
  const last = narrowHosts(root, steps as Forecast[], edges).at(-1)!
  return `${last.hostsAtMost ? 'at most ' : ''}${last.hosts.map(({ name }) => name).join(' ')}`
}

const ANY = 'at most w1 w2 d1 spare'

test.each([
  ['[{ hosts: "all:!web" }]', 'd1 spare'],
  ['[{ hosts: localhost }]', ''],
  ['[{ hosts: "web[0]" }, { import_playbook: db/site.yml }]', 'w1 d1'],
  ['[{ hosts: web, tasks: [{ include_tasks: plain.yml }] }]', 'w1 w2'],
  [`[{ hosts: web, tasks: [{ ping: , delegate_to: "{{ groups['db.main'][0] }}" }] }]`, 'w1 w2 d1'],
  ['[{ hosts: web, tasks: [{ ping: , delegate_to: "{{ item }}" }] }]', ANY],
  ['[{ hosts: "{{ target }}" }]', ANY],
  ['[{ import_playbook: "{{ next }}.yml" }]', ANY],
  ['[{ hosts: web, roles: [grow] }]', ANY],
  ['[{ hosts: web, roles: [elsewhere] }]', ANY],
  ['[{ hosts: web, tasks: [{ include_tasks: "{{ os }}.yml" }] }]', ANY],
  ['[{ hosts: web', ANY],
])('%s reaches “%s”', (playbook, expected) => {
  expect(reach(playbook)).toBe(expected)
})

test('after a playbook that may change the mapping, hosts are only an upper bound', () => {
  expect(reach('[{ hosts: localhost }]', '[{ hosts: web }]')).toBe('w1 w2')
  expect(reach('[{ hosts: localhost, tasks: [{ adcm_hc: {} }] }]', '[{ hosts: web }]')).toBe(ANY)
})
