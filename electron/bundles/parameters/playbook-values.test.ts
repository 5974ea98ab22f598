import { join } from 'node:path'
import { readFileSync } from 'node:fs'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { toAnsibleJson, unsafe } from '../../../shared/value.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { toPlaybookValues } from './playbook-values.ts'
import { parameter } from './testing/parameters.ts'

const delivery = { file: (name, content) => `/files/${name}=${content}`, vault: (secret) => `vault(${secret})` }
const convert = (parameters, values, active = {}) => toPlaybookValues(parameters, { values, active }, delivery)

test('empty values, groups, files and secrets take the shapes that ADCM gives them', () => {
  const parameters = [
    parameter('list', 'list'),
    parameter('map', 'map'),
    parameter('none', 'secretmap'),
    parameter('keys', 'secretmap', { default: { a: 'x', b: '$ANSIBLE_VAULT;1.1;AES256\n00' } }),
    parameter('raw', 'string', { default: 'plain', unsafe: true }),
    parameter('ansible_ssh_private_key_file', 'secretfile', { default: 'KEY-' }),
    parameter('off', 'group', { activeByDefault: true, subs: [parameter('port', 'integer', { default: 1 })] }),
    parameter('tls', 'group', { subs: [parameter('cert', 'file', { default: 'PEM' })] }),
    parameter('store', 'selection_group', {
      default: 'disk',
      subs: [
        parameter('disk', 'group', { subs: [] }),
        parameter('s3', 'group', { subs: [parameter('key', 'password')] }),
      ],
    }),
  ]
  expect(convert(parameters, { store: { s3: { key: 'k' } } }, { off: false })).toEqual({
    list: [],
    map: {},
    none: null,
    keys: { a: { __ansible_vault: 'vault(x)' }, b: { __ansible_vault: '$ANSIBLE_VAULT;1.1;AES256\n00' } },
    raw: unsafe('plain'),
    ansible_ssh_private_key_file: '/files/ansible_ssh_private_key_file.=KEY-\n',
    off: null,
    tls: { cert: '/files/tls.cert=PEM' },
    store: { s3: { key: { __ansible_vault: 'vault(k)' } }, _selection: 's3' },
  })
})

test("Ansible renders the bundle's templates and takes the operator's text literally", async () => {
  const parameters = [
    parameter('kept', 'string', { default: '{{ 1 + 1 }}x' }),
    parameter('typed', 'string', { default: '{{ 1 + 1 }}x' }),
    parameter('mixed', 'list', { default: ['{{ 2 + 2 }}x'] }),
    parameter('deep', 'json'),
  ]
  const typed = { typed: '{{ 7 * 7 }}', deep: { a: [{ b: '{% if 1 %}x{% endif %}' }, '{# c #}', 'plain'] } }
  const config = convert(parameters, { ...typed, mixed: ['{{ 2 + 2 }}x', '{{ 3 + 3 }}x'] })
  const folder = scratchFolder({ 'vars.json': toAnsibleJson({ config }), 'seen.j2': '{{ config | to_json }}' })
  const task = ['-m', 'template', '-a', 'src=seen.j2 dest=./seen.json']
  await execa('ansible', ['localhost', '-e', '@vars.json', ...task], { cwd: folder, stdin: 'ignore' })
  const seen = JSON.parse(readFileSync(join(folder, 'seen.json'), 'utf8'))
  expect(seen).toEqual({ ...typed, kept: '2x', mixed: ['4x', '{{ 3 + 3 }}x'] })
}, 60_000)
