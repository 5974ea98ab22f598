import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { toFailure } from '../../../shared/problem.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { encryptVault } from '../vault.ts'
import { writeYaml } from '../yaml/write.ts'
import { hostMatcher } from './patterns.ts'
import { readInventory } from './read.ts'
import { ansibleHostVariables, ourHostVariables, runAnsible } from './testing/oracle.ts'
import { randomEstate } from './testing/random-estate.ts'
import { resolveVariable, variablesOfHost } from './variables.ts'
import { inventoryDocument } from './write.ts'

function problemsOf(files: Record<string, string | Buffer>) {
  const folder = scratchFolder(files)
  try {
    readInventory([folder])
  } catch (error) {
    return toFailure(error).problems.map(
      ({ file, line, message }) => `${file?.slice(folder.length + 1)}:${line}: ${message}`,
    )
  }
  return []
}

/** One play for each pattern, so that one start of Ansible answers them all. */
async function ansibleMatches(sources: string[], patterns: string[]) {
  const plays = patterns.map((hosts) => ({ hosts, gather_facts: false, tasks: [{ debug: { msg: 'x' } }] }))
  const playbook = join(scratchFolder({ 'site.json': JSON.stringify(plays) }), 'site.json')
  const output = await runAnsible('ansible-playbook', sources, ['--list-hosts', playbook])
  return output
    .split(/hosts \(\d+\):/)
    .slice(1)
    .map((part) => part.match(/(?<=^ {6})\S+/gm) ?? [])
}

describe.each([1, 2])('random estate %i', (seed) => {
  const setUp = () => {
    const folder = scratchFolder(randomEstate(seed))
    const sources = [join(folder, 'one/hosts'), join(folder, 'two')]
    return { sources, ...readInventory(sources) }
  }

  test('gives every host the values that Ansible gives it', async () => {
    const { sources, inventory } = setUp()
    expect(ourHostVariables(inventory)).toEqual(await ansibleHostVariables(sources))
    for (const name of ['v0', 'v5', 'v11']) {
      const decisions = resolveVariable(inventory, name)
      for (const host of inventory.hosts)
        expect(decisions.get(host.name)).toEqual(variablesOfHost(inventory, host.name).get(name)?.[0])
    }
  })

  test("matches patterns in Ansible's order, also once written out", async () => {
    const { sources, inventory } = setUp()
    const written = join(scratchFolder({ 'hosts.yml': writeYaml(inventoryDocument(inventory)) }), 'hosts.yml')
    // Ansible walks grandchildren through a Python set, so their order differs from one start to the next.
    const leaves = new Set(inventory.groups.filter(({ children }) => children.length === 0).map(({ name }) => name))
    const shallow = inventory.groups.filter(({ children }) => children.every((child) => leaves.has(child)))
    const pattern = [`~(${shallow.map(({ name }) => name).join('|')})$`, 'h*[3:]', `!${shallow.at(-1)!.name}[0]`].join(
      ',',
    )
    const listed = async (from: string[]) =>
      (await runAnsible('ansible', from, ['--list-hosts', pattern])).split(/\s+/).slice(3)
    const ours = hostMatcher(inventory)(pattern)
    expect(ours.length).toBeGreaterThan(10)
    expect(await Promise.all([listed(sources), listed([written])])).toEqual([ours, ours])
  })
})

test('types INI values as Ansible does', async () => {
  const values = String.raw`1|-0x1F|0644|00|1_000|1.0|1e3|.5|10.0.0.1|12345678901234567890|True|true|yes|None||'5'|"a b"|'a' "b"|r'\n'|'\x41\n\q'|[1, 'a', [None]]|(1,)|(1)|1,2|a,b|{'a': {'b': 2.50}}|{{ x }}|[a]|5 # five|x # kept|2024-01-15|é|'open|1 2|--1`
  const folder = scratchFolder({
    hosts: [
      'lone:2222',
      '[web] # comment',
      String.raw`w[08:10].example.com:22 a=1 b="2" c="'3'" d='x y' e=a\ b f="[1, 2]" g=x#y`,
      '[2001:db8::1]:2200',
      '2001:db8::2 x=1',
      'r[a:b]-[0:4:2] x=',
      '; comment',
      '[web:vars]',
      ...values.split('|').map((value, index) => `v${index} = ${value}`),
    ].join('\n'),
  })
  expect(ourHostVariables(readInventory([folder]).inventory)).toEqual(await ansibleHostVariables([folder]))
})

test('selects the hosts that Ansible selects', async () => {
  const folder = scratchFolder({
    hosts: 'solo\n[web]\nw[1:4]\n[db]\nd1.x\nw2\n2001:db8::1\n[none]\n[prod:children]\ndb\nweb\n',
  })
  const patterns =
    'all * web:db web:&db !web prod:!db:solo web[0] web[-1] web[1:2] web[2:] web[1:0] none[0] missing w? w[!1]* *.x ~d.* ~[dw]\\d$ localhost web,localhost 2001:db8::1 prod,!2001:db8::1 ungrouped &db'.split(
      ' ',
    )
  const match = hostMatcher(readInventory([folder]).inventory)
  const expected = await ansibleMatches([folder], patterns)
  expect(patterns.map((pattern) => match(pattern).toSorted())).toEqual(expected.map((hosts) => hosts.toSorted()))
  expect(() => match('web[9]')).toThrow('beyond the 4')
  expect(() => match('~(')).toThrow('not a usable regular expression')
})

test('reads files as people save them', () => {
  const clean = { hosts: '[web]\nw1 city=Orléans\n', 'group_vars/web.yml': 'a: 1\n' }
  const saved = Object.entries(clean).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n\r\n')}`])
  const litter = {
    '._hosts': '\0\u0005',
    'group_vars/._web.yml': '\0',
    'README.md': 'a b',
    'hosts.bak': '[',
    'group_vars/README.md': '[',
  }
  const folder = scratchFolder({ ...Object.fromEntries(saved), ...litter })
  chmodSync(join(folder, 'hosts'), 0o755)
  expect(ourHostVariables(readInventory([folder]).inventory)).toEqual({ w1: { city: 'Orléans', a: 1 } })
})

test('names every fault with its file and line', () => {
  expect(
    problemsOf({
      a: '[web]\nw1 oops\nw[3:]\n[x:children]\nghost\n[web:vars]\nansible_group_priority=high\n[web:children]\nweb\n',
      'b.yml': 'db:\n  hosts:\n    - d1\nmq:\n  hosts:\n    12:\n',
      c: Buffer.from('\uFEFF[x]', 'utf16le'),
      'group_vars/web.yml': 'a: 1\nb: {{ x }}\n',
    }),
  ).toEqual([
    'a:2: Expected name=value.',
    'a:3: The range in "w[3:]" has no end.',
    'a:7: ansible_group_priority must be a whole number.',
    'a:9: The group web cannot be a child of web, since it would then hold itself.',
    'a:5: The group ghost is not defined.',
    'b.yml:2: "hosts" of the group db is not a mapping.',
    'b.yml:6: The host name 12 is not text.',
    'c:undefined: The file is not UTF-8 text.',
    'group_vars/web.yml:2: A key is a list or a mapping.',
  ])
  expect(problemsOf({ hosts: 'a[0:99999]\nb[0:99999]\nc[0:99999]\n' })).toEqual([
    expect.stringContaining('hosts:2: The inventory has more than'),
  ])
})

test('opens encrypted files with whichever password fits, and keeps tagged values', () => {
  const folder = scratchFolder({
    hosts: encryptVault('[web]\nw1\n', 'one'),
    'host_vars/w1/a.yml': encryptVault('a: 1', 'two', 'prod'),
    'host_vars/w1/b.yml': "b: !unsafe '{{ x }}'\nc: !vault text",
  })
  const vaultPasswords = [
    { id: 'x', password: 'two' },
    { id: 'y', password: 'one\n' },
  ]
  expect(ourHostVariables(readInventory([folder], { vaultPasswords }).inventory)).toEqual({
    w1: { a: 1, b: { __ansible_unsafe: '{{ x }}' }, c: { __ansible_vault: 'text' } },
  })
  expect(() => readInventory([folder], { vaultPasswords: vaultPasswords.slice(1) })).toThrow(
    expect.objectContaining({ problems: [expect.objectContaining({ field: 'vaultPasswords.prod' })] }),
  )
})

test('passes over the TDP variables source, and refuses other plugins', () => {
  const { inventory, warnings } = readInventory([
    scratchFolder({ hosts: 'h1', 'tdp.yml': 'plugin: tosit.tdp.tdp_vars' }),
  ])
  expect([inventory.groups.length, inventory.hosts.length, warnings.length]).toEqual([2, 1, 1])
  expect(problemsOf({ 'cloud.yml': 'plugin: constructed' })).toEqual([expect.stringContaining('reading it runs code')])
})
