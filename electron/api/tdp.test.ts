import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import type { Selection } from '../../shared/tdp.ts'
import { collectionFiles, type Outline } from '../bundles/tdp/testing/collections.ts'
import { scratchFolder } from '../platform/testing/files.ts'
import { scratchConsole } from './testing/scratch-console.ts'

async function clusterOf(outline: Outline, files: Record<string, string> = {}) {
  const { call } = scratchConsole()
  const collection = scratchFolder({
    ...collectionFiles(outline),
    'galaxy.yml': 'namespace: our\nname: own\nversion: 1.0.0',
    ...files,
  })
  const site = scratchFolder({
    'ansible.cfg': '[defaults]\ntimeout = 47',
    'inventory/hosts.ini': '[db]\ndb1\n[web]\nweb1\n[all:vars]\nansible_connection=local',
  })
  const { id: bundleId } = await call('bundles.load', { path: collection })
  const { id: clusterId } = await call('tdp.create', {
    name: 'site',
    bundleIds: [bundleId],
    sources: [join(site, 'inventory')],
  })
  const requestOf = (selection: Selection) => ({ request: { kind: 'operations' as const, clusterId, selection } })
  return { call, collection, site, bundleId, clusterId, requestOf }
}

const refusalWith = (text: string) => ({ problems: [{ message: expect.stringContaining(text) }] })

test("playbooks run at the site with their collection's roles, one plan at a time, and resume", async () => {
  const { call, site, requestOf } = await clusterOf(
    {
      db_install: { after: [], hosts: 'db', tasks: [{ import_role: { name: 'our.own.db.server' } }] },
      db_start: { after: ['db_install'], hosts: 'db', tasks: [{ raw: "test ! -e {{ lookup('env', 'PWD') }}/broken" }] },
      db_init: { after: ['db_start'] },
    },
    {
      'roles/db/server/tasks/main.yml': `- raw: echo {{ lookup('env', 'PWD') }} {{ lookup('config', 'DEFAULT_TIMEOUT') }} >> {{ lookup('env', 'PWD') }}/seen`,
    },
  )
  writeFileSync(join(site, 'broken'), '')
  const first = await call('runs.launch', requestOf({ type: 'dag' }))
  await expect(call('runs.launch', requestOf({ type: 'dag' }))).rejects.toThrow('one plan at a time')
  expect(await call('runs.wait', first)).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('db_start'),
  })

  rmSync(join(site, 'broken'))
  const second = await call('runs.launch', requestOf({ type: 'resume' }))
  expect((await call('runs.plan', second)).steps.map(({ id }) => id)).toEqual(['db_start', 'db_init'])
  expect((await call('runs.wait', second)).status).toBe('success')
  expect(readFileSync(join(site, 'seen'), 'utf8')).toBe(`${site} 47\n`)
}, 120_000)

test('a host that a role delegates to counts, and missing content is named before launch', async () => {
  const { call, requestOf } = await clusterOf(
    {
      db_install: { after: [], hosts: 'db', tasks: [{ include_role: { name: 'our.own.db', tasks_from: 'install' } }] },
      db_config: { after: [], hosts: 'db' },
      web_install: { after: [], hosts: 'web' },
      web_check: { hosts: 'web', tasks: [{ 'absent.things.ping': {} }, { import_role: { name: 'somebody.java' } }] },
    },
    {
      'roles/db/tasks/install.yml': '- import_tasks: register.yml',
      'roles/db/tasks/register.yml': `- block: [{ raw: 'true', delegate_to: "{{ groups['web'][0] }}" }]`,
    },
  )
  const edgesOf = async (filter: string) => (await call('runs.preview', requestOf({ type: 'dag', filter }))).plan.edges
  expect(await edgesOf('*_install')).toMatchObject([{ from: 'db_install', to: 'web_install' }])
  await expect(call('runs.preview', requestOf({ type: 'ops', operations: ['web_check'] }))).rejects.toMatchObject({
    problems: [
      { message: expect.stringContaining('collection absent.things') },
      { message: expect.stringContaining('role somebody.java') },
    ],
  })
}, 120_000)

test('the list of collections can change, and neither a reload nor a deletion may break it', async () => {
  const { call, collection, bundleId, clusterId } = await clusterOf({ db_install: { after: [], hosts: 'db' } })
  const extra = await call('bundles.load', {
    path: scratchFolder(collectionFiles({ web_install: { after: ['db_install'] } })),
  })
  await expect(call('tdp.update', { clusterId, bundleIds: [extra.id] })).rejects.toMatchObject(
    refusalWith('db_install'),
  )
  await call('tdp.update', { clusterId, bundleIds: [bundleId, extra.id] })
  expect((await call('tdp.get', { clusterId })).graph.edges).toMatchObject([{ from: 'db_install', to: 'web_install' }])

  writeFileSync(join(collection, 'tdp_lib_dag/all.yml'), '- name: db_config')
  await expect(call('bundles.reload', { bundleId })).rejects.toThrow('This would break site')
  await expect(call('bundles.delete', { bundleId })).rejects.toThrow('used by site')
  await call('clusters.delete', { clusterId })
  await call('bundles.delete', { bundleId })
}, 120_000)
