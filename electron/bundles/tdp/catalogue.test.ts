import { expect, test } from 'vitest'
import { describeProblem, Refusal } from '../../../shared/problem.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { readBundle } from '../read.ts'
import { mergeCollections } from './catalogue.ts'
import { lint } from './lint.ts'
import { readCollection } from './read-collection.ts'
import { collectionFiles, type Outline } from './testing/collections.ts'
import { catalogueOfCase, recordedCases } from './testing/corpus.ts'

const read = (outline: Outline, files = {}) =>
  readCollection(scratchFolder({ ...collectionFiles(outline), ...files }), 'own').collection

function problemsOf(work: () => unknown): string[] {
  try {
    work()
  } catch (error) {
    if (error instanceof Refusal) return error.problems.map(describeProblem)
  }
  return []
}

for (const recorded of recordedCases('catalog')) {
  test(`${recorded.id} is tdp-lib's`, () => {
    const catalogue = catalogueOfCase(recorded, scratchFolder())
    const ours = [...catalogue.operations.values()].map((operation) => {
      const { name, service, component, action, node, playbook } = operation
      return {
        name,
        service,
        component,
        action,
        origin: node === null ? 'playbook' : node === name ? 'dag' : 'generated',
        playbookFrom: playbook && catalogue.collections[playbook.collection]!.name,
        canLimit: playbook && playbook.canLimit,
        hosts: catalogue.hostsOf(operation),
        dependsOn: node === null ? [] : catalogue.dependencies.get(node),
      }
    })
    const byName = (list: { name: string }[]) => Object.fromEntries(list.map((item) => [item.name, item]))
    expect(byName(ours)).toEqual(byName(recorded.result.catalog))
    expect(lint(catalogue)).toEqual([])
  })
}

test('a later collection overrides playbooks and adds dependencies', () => {
  const core = read({ db_install: { after: [] }, db_start: { after: ['db_install'], hosts: 'db' } })
  const extra = read({ tls_install: { after: [] }, db_start: { after: ['tls_install'], hosts: 'other' } })
  const { operations, dependencies } = mergeCollections([core, extra])
  expect(dependencies.get('db_start')).toEqual(['db_install', 'tls_install'])
  expect(operations.get('db_start')!.playbook).toMatchObject({ collection: 1, patterns: [['other']] })
  expect(operations.get('db_restart')).toMatchObject({ node: 'db_start', playbook: null })
})

test('a collection that builds on another loads alone, but a list must hold both', async () => {
  const outline = { web_install: { after: ['db_install'], hosts: 'web' } }
  const { kind, warnings } = await readBundle(scratchFolder(collectionFiles(outline)))
  expect([kind, warnings[0]!.message]).toEqual(['tdp', expect.stringContaining('db_install')])
  expect(problemsOf(() => mergeCollections([read(outline)]))).toEqual([
    expect.stringMatching(/^own\/tdp_lib_dag\/all.yml:\d+: web_install depends on db_install/),
  ])
})

test('a cycle names its members and no bystander', () => {
  const collection = read({
    z_init: { after: ['a_init'] },
    a_init: { after: ['b_init'] },
    b_init: { after: ['a_init'] },
  })
  expect(problemsOf(() => mergeCollections([collection]))).toEqual([
    expect.stringContaining(': a_init → b_init → a_init.'),
  ])
})

test('every broken file is named at once', () => {
  const problems = problemsOf(() =>
    read(
      {},
      {
        'tdp_lib_dag/empty.yml': '',
        'playbooks/site.yml': '- hosts: all',
        'playbooks/a_b.yml': '- import_playbook: x.yml',
        'playbooks/a_c.yml': '- hosts: all\n  vars:\n    tdp_lib: { can_limt: no }',
        'playbooks/._a_c.yml': '\0',
      },
    ),
  )
  expect(problems.map((text) => text.split(': ')[0])).toEqual([
    'tdp_lib_dag/empty.yml:1',
    'playbooks/a_b.yml:1',
    'playbooks/a_c.yml:3',
    'playbooks/site.yml:1',
  ])
})

test('lint reports each broken convention', () => {
  const core = read(
    { db_start: { after: [] }, db_install: { after: ['web_start'] } },
    {
      'playbooks/db_start.yml': '- hosts: all',
      'tdp_lib_dag/more.yml': '- name: db_config',
    },
  )
  const messages = lint(mergeCollections([core, read({ web_start: { after: [] } })]))
    .map(({ message }) => message)
    .join('\n')
  for (const part of [
    'db_start is flagged noop but has a playbook',
    'db_config is not flagged noop',
    'the start of another service',
    'which is not an install',
    'db_install of the first collection depends on web_start',
    'has no operation db_init',
    'db_config does not depend directly on db_install',
  ])
    expect(messages).toContain(part)
})
