import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchConsole } from '../electron/api/testing/scratch-console.ts'
import { task } from '../electron/bundles/fuel/testing/plugin-files.ts'
import { pluginFolder } from '../electron/bundles/fuel/testing/plugins.ts'
import { readYamlFile } from '../electron/formats/yaml/read.ts'
import { hasNamespaces, startLab } from './lab/lab.ts'
import { connectLabHosts } from './support/hosts.ts'

const MOTTO = `{{ lookup('pipe', 'id') }} $(id) "é": #`

test.skipIf(!hasNamespaces)('every type of task runs over SSH', { timeout: 230_000 }, async () => {
  await using lab = await startLab({ hosts: 2 })
  const [node, master] = [lab.host('h1'), lab.host('h2')]
  const { call } = scratchConsole()
  const { id: clusterId } = await call('clusters.create', { name: 'site' })
  const { createdIds } = await call('hosts.add', { clusterId, text: 'h1 h2' })
  await connectLabHosts(call, lab)
  await call('plugins.setPlatform', { clusterId, changes: { folder: '~/etc', masterHostId: createdIds[1] } })
  await master.run('mkdir ~/site && echo page > ~/site/index.html && echo secret > ~/key')
  await node.run('mkdir -p ~/www/old && touch ~/www/old/page ~/www/stale')

  const copies = [
    { src: `${master.home}/key`, dst: '~/keys/key' },
    { src: 'site.pp', dst: '~/keys/copy' },
  ]
  const tasks = [
    task('shell', {
      cmd: 'echo "{{ try }}" >> tries; cat "$ASTUTE_YAML"; test $(wc -l < tries) = 3',
      cwd: '~',
      interval: 0,
    }),
    task('shell', { cmd: 'sleep 600 & echo $! > ~/sleeper; wait', timeout: 1 }, { fail_on_error: false }),
    task('puppet', { puppet_manifest: 'site.pp', puppet_modules: 'modules', timeout: 200, retries: 0 }),
    task('upload_file', { path: '~/new/motd', data: '{"a": {{ b }}}', permissions: '0640', dir_permissions: '0700' }),
    task('copy_files', { files: copies, permissions: '0600' }),
    task('sync', { src: `${master.home}/site/`, dst: '~/www', retries: 0 }),
    task('shell', { cmd: 'touch ~/ran; exit 7', retries: 0 }, { role: 'master', diagnostic_name: 'last' }),
    task('shell', { cmd: 'touch ~/never' }, { stage: 'post_deployment' }),
  ]
  const plugin = pluginFolder({
    'tasks.yaml': tasks.join(''),
    'environment_config.yaml': `attributes:
      motto: {type: text, label: Motto, weight: 1, value: ''}
      token: {type: password, label: Token, weight: 2, value: hunter22}`,
    'scripts/site.pp': 'include greeting',
    'scripts/modules/greeting/manifests/init.pp': `class greeting { file { '${node.home}/greeting': content => 'hi' } }`,
    'packages/tool.deb': '',
  })
  await call('plugins.enable', { clusterId, bundleId: (await call('bundles.load', { path: plugin })).id })
  await call('config.set', { objectId: clusterId, plugin: 'sample', changes: [{ key: 'motto', value: MOTTO }] })
  // Root's Puppet keeps its state in /var/cache, which lab hosts share with the machine.
  await node.run(
    'mkdir -p /etc/puppet && printf "[main]\\nvardir=$HOME/puppet\\npublicdir=$HOME/puppet\\n" > /etc/puppet/puppet.conf',
  )

  const { runId } = await call('runs.launch', { request: { kind: 'plugins', clusterId } })
  const run = await call('runs.wait', { runId })
  const progress = await call('runs.steps', { runId })
  const of = (position) => progress.find(({ stepId }) => stepId === `plugin:sample:${position}`)
  expect(run.reason).toContain('It exited with status 7')
  expect(tasks.map((_, index) => of(index + 1).status).join(' ')).toBe(
    'success failed success success success success failed skipped',
  )
  const read = (path) => readFileSync(join(node.home, path), 'utf8')
  const modeOf = (path) => (statSync(join(node.home, path)).mode & 0o777).toString(8)
  expect(readYamlFile(join(node.home, 'etc/astute.yaml')).value).toMatchObject({
    fqdn: 'h1',
    sample: { motto: MOTTO, token: 'hunter22' },
  })
  expect(read('tries')).toBe('{{ try }}\n'.repeat(3))
  await expect(node.run('kill -0 $(cat ~/sleeper) 2> /dev/null || echo gone')).resolves.toContain('gone')
  expect(['greeting', 'new/motd', 'keys/key', 'keys/copy', 'www/index.html'].map(read)).toEqual([
    'hi',
    '{"a": {{ b }}}',
    'secret\n',
    'include greeting',
    'page\n',
  ])
  expect(['etc/astute.yaml', 'new', 'new/motd', 'keys/key'].map(modeOf)).toEqual(['600', '700', '640', '600'])
  expect(read('etc/apt/sources.list.d/sample-1.0.list')).toContain('/etc/fuel/repositories/sample-1.0 ./')
  expect(['www/old', 'www/stale', 'never', 'ran'].filter((path) => existsSync(join(node.home, path)))).toEqual([])
  expect(existsSync(join(master.home, 'ran'))).toBe(true)

  const log = JSON.stringify(await call('logs.read', { jobId: of(1).jobs[0].id, from: 0, limit: 200 }))
  expect(log).toMatch(/Run hook.*---.*uids:.*h1.*priority: 100.*fail_on_error: true.*diagnostic_name: sample-1.0.0/)
  expect(log).toContain('token: ********')
  expect(log).not.toContain('hunter22')
})
