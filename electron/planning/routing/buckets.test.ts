import { execa } from 'execa'
import { hash } from 'node:crypto'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readInventory } from '../../formats/inventory/read.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { bucketsOf, routeHosts } from './buckets.ts'

function routes(hosts: string, files = {}) {
  const source = join(scratchFolder({ hosts, ...files }), 'hosts')
  return routeHosts(readInventory([source], { toleratesBadPriority: true }).inventory, 'zone')
}

const group = (name: string, vars = '') => `[${name}]\nh\n[${name}:vars]\nzone=${name}\n${vars}\n`
const under = (parent: string, child: string) => `[${parent}:children]\n${child}\n`
const all = '[all:vars]\nzone=default\n'

test.each([
  ['a host beats its group', `h zone=own\n${group('a')}`, {}, 'own', 'host h'],
  ['depth beats priority', group('a') + group('z', 'ansible_group_priority=99') + under('p', 'a'), {}, 'a', 'group a'],
  [
    'depth is the longest path',
    group('a') + group('z') + under('p', 'a\nz') + under('q', 'a') + under('r', 'q'),
    {},
    'a',
    'group a',
  ],
  ['priority beats name', group('a', 'ansible_group_priority=2') + group('z'), {}, 'a', 'group a'],
  [
    'a priority that is no number counts as 1',
    group('a', 'ansible_group_priority=high') + group('z'),
    {},
    'z',
    'group z',
  ],
  ['names are compared by code point', group('dc9') + group('dc10') + group('Z'), {}, 'dc9', 'group dc9'],
  ['all applies last', `h\n${all}`, {}, 'default', 'group all'],
  ['a group beats all', group('a') + all, {}, 'a', 'group a'],
  ['a file beats inline groups', group('a'), { 'group_vars/all.yml': 'zone: file' }, 'file', 'group_vars/all.yml'],
  ['an empty value masks', `h zone=\n${group('a')}`, {}, null, 'host h'],
  ['a number masks', `h zone=5\n${group('a')}`, {}, null, 'host h'],
  ['nothing is templated or trimmed', 'h\n', { 'host_vars/h.yml': 'zone: " {{ z }}"' }, ' {{ z }}', 'host_vars/h.yml'],
  ['unsafe text routes', 'h\n', { 'host_vars/h.yml': 'zone: !unsafe a' }, 'a', 'host_vars/h.yml'],
  ['nothing sets it', 'h\n', {}, null, null],
])('%s', (_, hosts, files, value, decidedBy) => {
  expect(routes(hosts, files)).toEqual([{ host: 'h', value, decidedBy }])
})

test('buckets are sorted, with the fallback last', () => {
  expect(bucketsOf(routes('h4\nh3 zone=b\nh2 zone=Z\nh1 zone=b\n'))).toEqual([
    { group: 'Z', hosts: ['h2'] },
    { group: 'b', hosts: ['h1', 'h3'] },
    { group: null, hosts: ['h4'] },
  ])
})

const VARIABLES = Array.from({ length: 12 }, (_, index) => `zone${index}`)
const GROUPS = Array.from({ length: 40 }, (_, index) => `${['dc', 'Dc', 'z_', 'b'][index % 4]}${index}`)
const HOSTS = Array.from({ length: 80 }, (_, index) => `h${index}`)

function randomInventory(seed: number): Record<string, string> {
  let draws = 0
  const below = (bound: number) => hash('sha256', `${seed} ${draws++}`, 'buffer').readUInt32BE() % bound
  const some = (names: string[], oneIn: number) => names.filter(() => below(oneIn) === 0)
  const keyed = (names: string[], valueOf) => Object.fromEntries(names.map((name) => [name, valueOf(name)]))
  const vars = (place: string, oneIn: number) =>
    keyed(some(VARIABLES, oneIn), () => (below(5) > 0 ? place : ['', null, 7, true, ['x']][below(5)]))
  const groups = keyed(GROUPS, (name) => ({
    hosts: keyed(some(HOSTS, 25), () => null),
    children: keyed(some(GROUPS.slice(GROUPS.indexOf(name) + 1), 18), () => null),
    vars: { ...vars(name, 3), ...(below(2) === 0 && { ansible_group_priority: below(5) - 1 }) },
  }))
  const top = { hosts: keyed(HOSTS, (name) => vars(name, 12)), vars: vars('all', 2) }
  const files = [
    ...['all', ...some(GROUPS, 4)].map((name) => `group_vars/${name}.yml`),
    ...some(HOSTS, 8).map((name) => `host_vars/${name}.yml`),
  ]
  return {
    'hosts.yml': JSON.stringify({ all: top, ...groups }),
    ...keyed(files, (path) => JSON.stringify(vars(path, 4))),
  }
}

test.each([1, 2, 3])(
  'every host gets the value that ansible-inventory gives it, with seed %i',
  { timeout: 60_000 },
  async (seed) => {
    const source = join(scratchFolder(randomInventory(seed)), 'hosts.yml')
    const { stdout } = await execa('ansible-inventory', ['--list', '-i', source], { stdin: 'ignore' })
    const { hostvars } = JSON.parse(stdout)._meta
    const { inventory } = readInventory([source])
    const expected = VARIABLES.map((name) =>
      HOSTS.map((host) => hostvars[host]?.[name]).map((value) => (typeof value === 'string' && value) || null),
    )
    expect(new Set(expected.flat()).size).toBeGreaterThan(30)
    expect(VARIABLES.map((name) => routeHosts(inventory, name).map(({ value }) => value))).toEqual(expected)
  },
)
