import { expect, test } from 'vitest'
import { scratchFolder } from '../../platform/testing/files.ts'
import { readBundle } from '../read.ts'
import type { PlaybookFolder } from './model.ts'

const play = '- hosts: web\n  tasks: []\n'
const read = (files: Record<string, string>) => readBundle(scratchFolder(files))
const contents = async (files: Record<string, string>) => (await read(files)).definition as PlaybookFolder

test('finds playbooks, their imports and questions, and inventories', async () => {
  const { playbooks, inventories } = await contents({
    'site.yml': '\uFEFF# Café\r\n---\r\n- import_playbook: my plays/db.yaml\r\n- hosts: [web, "!web3"]\r\n',
    'my plays/db.yaml':
      '- name: Databases\n  hosts: db\n  vars_prompt:\n    - {name: port, default: 5432, private: no}\n    - name: secret\n',
    'dynamic.yml': '- hosts: "{{ target }}"\n',
    'config.yml': 'version: 3\nhosts: [a]\n',
    'tasks.yml': '- debug:\n  vars: {hosts: 1}\n',
    'roles/web/tests/test.yml': play,
    '._site.yml': play,
    'inventories/prod/hosts.yml': 'all:\n  hosts:\n    a:\n',
    'hosts.ini': 'a\n',
  })
  expect(playbooks.map(({ path, patterns }) => [path, patterns])).toEqual([
    ['dynamic.yml', null],
    ['my plays/db.yaml', [['db']]],
    ['site.yml', [['db'], ['web', '!web3']]],
  ])
  expect(playbooks[2]!.prompts).toMatchObject([
    { name: 'port', default: '5432', private: false },
    { name: 'secret', default: null, private: true },
  ])
  expect(inventories).toEqual(['hosts.ini', 'inventories/prod'])
})

test('a role that changes the inventory leaves the hosts to Ansible', async () => {
  const { playbooks } = await contents({ 'site.yml': play, 'roles/a/tasks/main.yml': '- group_by: key=web\n' })
  expect(playbooks[0]!.patterns).toBeNull()
})

test('a broken playbook is named, and refuses a folder that has no other', async () => {
  const broken = { 'broken.yml': '- hosts: web\n  tasks: [\n' }
  expect((await read({ ...broken, 'site.yml': play })).warnings).toMatchObject([{ file: 'broken.yml' }])
  await expect(read(broken)).rejects.toMatchObject({ problems: [{ file: 'broken.yml' }] })
})

test.each(['', '- type: clutser\n  name: shop\n', '- name: [\n', 'type: cluster\nname: shop\nactions: {}\n'])(
  'a broken ADCM bundle does not pass for a playbook folder: %j',
  async (definition) => {
    await expect(read({ 'config.yaml': definition, 'install.yaml': play })).rejects.toMatchObject({ code: 'invalid' })
  },
)
