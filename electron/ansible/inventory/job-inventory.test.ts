import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { hostsOfGroup, indexGroups } from '../../formats/inventory/groups.ts'
import { readInventory } from '../../formats/inventory/read.ts'
import { ourHostVariables } from '../../formats/inventory/testing/oracle.ts'
import { randomEstate } from '../../formats/inventory/testing/random-estate.ts'
import { encryptVault } from '../../formats/vault.ts'
import { writeYaml } from '../../formats/yaml/write.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import type { Store } from '../../store/store.ts'
import { setHostsEnabled } from '../../topology/hosts.ts'
import { importInventory } from '../../topology/inventory/import.ts'
import { requireVaultPasswords } from '../../topology/inventory/vaults.ts'
import { setConnections } from '../connections.ts'
import { ansibles, play, sshStore } from '../testing/play.ts'
import { jobInventory } from './job-inventory.ts'

function importInto(store: Store, sources: string[]) {
  const reading = readInventory(sources, { vaultPasswords: [{ id: 'prod', password: 'open sesame' }] })
  const request = { sources, into: { name: 'site' }, vaultPasswords: {}, runDynamic: false, storePasswords: false }
  return { ...reading, ...importInventory(store, request, reading) }
}

/** A playbook that writes a template's result to a file, and a function that reads it. */
function reporting(template: string) {
  const dest = join(scratchFolder(), 'report.json')
  const tasks = [{ copy: { dest, content: `{{ (${template}) | to_json }}` } }, { debug: { msg: `{{ ${template} }}` } }]
  const files = { 'site.yml': writeYaml([{ hosts: 'localhost', gather_facts: false, tasks }]) }
  return { files, report: () => JSON.parse(readFileSync(dest, 'utf8')) }
}

test('a play sees the groups and values of the imported sources', async () => {
  const [store, estate] = [sshStore(), scratchFolder(randomEstate(5))]
  const { clusterId, inventory } = importInto(store, [join(estate, 'one'), join(estate, 'two')])
  const job = jobInventory(store, clusterId)
  setConnections(store, [job.hosts.at(-1)!.id], { user: 'someone' })
  const { files, report } = reporting(
    "[groups, groups.all | map('extract', hostvars) | map('dict2items') | map('selectattr', 'key', 'match', 'v[0-9]') | map('items2dict') | list]",
  )
  await play(files, job, { store })
  const [groups, values] = report()
  const [index, expected] = [indexGroups(inventory), ourHostVariables(inventory)]
  expect(Object.keys(groups)).toEqual(inventory.groups.map(({ name }) => name))
  for (const name of index.keys()) expect(groups[name].toSorted()).toEqual(hostsOfGroup(index, name).toSorted())
  expect(groups.all[0]).toBe(hostsOfGroup(index, 'all')[0])
  expect(values).toEqual(groups.all.map((host: string) => expected[host] ?? {}))
})

test.each(ansibles)('types, vault values and stored settings reach $label', async ({ executable }) => {
  const store = sshStore()
  const folder = scratchFolder({
    'hosts.yml':
      "web:\n  hosts: { w1: , w2: , w3: }\n  vars: { ports: { 80: http }, raw: !unsafe '{{ x }}', key: '{{ inventory_dir }}/key' }\n",
    'group_vars/web/a.yml': encryptVault('whole: from-the-file', 'open sesame', 'prod'),
    'host_vars/w1.yml': writeYaml({
      ansible_user: 'theirs',
      one: { __ansible_vault: encryptVault('from-a-value', 'open sesame', 'prod') },
    }),
  })
  const { clusterId } = importInto(store, [folder])
  const [w1, w2] = jobInventory(store, clusterId).hosts
  setConnections(store, [w1!.id], { user: 'ours' })
  setHostsEnabled(store, [w2!.id], false)
  expect(() => requireVaultPasswords(store, clusterId)).toThrow('missing or wrong')
  expect(() => requireVaultPasswords(store, clusterId, { prod: 'guess' })).toThrow('missing or wrong')
  const vaultPasswords = { prod: 'open sesame' }
  requireVaultPasswords(store, clusterId, vaultPasswords)

  const values = ['ports[80]', 'raw', 'key', 'whole', "one ~ ''", 'ansible_user'].map((name) => `hostvars.w1.${name}`)
  const { files, report } = reporting(`[groups.web, ${values.join(', ')}]`)
  const job = jobInventory(store, clusterId, { only: ['w1', 'w2'], vaultPasswords })
  const { log } = await play(files, { ...job, executable }, { store })
  expect(report()).toEqual([['w1'], 'http', '{{ x }}', `${folder}/key`, 'from-the-file', 'from-a-value', 'ours'])
  expect(log).not.toMatch(/from-the-file|from-a-value|reserved/)
})
