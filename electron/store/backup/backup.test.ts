import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { knownHostsFile } from '../../ansible/ssh/host-keys.ts'
import { scratchConsole } from '../../api/testing/scratch-console.ts'
import { scratchFolder } from '../../platform/testing/files.ts'

const passphrase = 'correct horse battery'
const bundle = {
  'config.yaml': `- type: cluster
  name: app
  version: 1
  config: [{name: pin, type: password, required: false}]
  actions: {go: {type: job, masking: , script: go.py, script_type: python}}`,
  'go.py': 'print("went")',
}

test('a backup brings clusters, secrets, bundles and logs to a second directory, even a damaged one', async () => {
  const first = scratchConsole()
  const { id: bundleId } = await first.call('bundles.load', { path: scratchFolder(bundle) })
  const { id: objectId } = await first.call('clusters.create', { name: 'prod', bundleId })
  const setPin = ({ call }) => call('config.set', { objectId, changes: [{ key: 'pin', value: 'marked-pin' }] })
  const go = async ({ call }) =>
    call('runs.wait', await call('runs.launch', { request: { kind: 'action', objectId, action: 'go' } }))
  await setPin(first)
  await go(first)
  writeFileSync(knownHostsFile(first, 'zone-a'), 'a key')
  const path = join(scratchFolder(), 'my backup.tgz')
  await first.call('backups.create', { path, passphrase })
  const { key } = JSON.parse(readFileSync(join(first.dataDir, 'key.json'), 'utf8'))
  expect(gunzipSync(readFileSync(path)).toString('latin1')).not.toMatch(new RegExp(`marked-pin|${key}`))

  const second = scratchConsole()
  await second.call('clusters.create', { name: 'older' })
  await expect(second.call('backups.restore', { path, passphrase: 'wrong' })).rejects.toThrow('not the passphrase')
  await expect(second.call('backups.restore', { path: join(first.dataDir, 'key.json'), passphrase })).rejects.toThrow(
    'not a whole',
  )
  expect(await second.call('clusters.list', {})).toMatchObject([{ name: 'older' }])
  await second.call('backups.restore', { path, passphrase })
  expect(await second.call('clusters.list', {})).toMatchObject([{ name: 'prod' }])
  expect(await setPin(second)).toMatchObject({ changed: false })
  expect(readFileSync(join(second.dataDir, 'logs/1/1.log'), 'utf8')).toContain('went')
  expect(readFileSync(knownHostsFile(second, 'zone-a'), 'utf8')).toBe('a key')
  expect(await go(second)).toMatchObject({ status: 'success' })
  const [replaced] = readdirSync(join(second.dataDir, 'backups'))
  expect(await scratchConsole(join(second.dataDir, 'backups', replaced)).call('clusters.list', {})).toMatchObject([
    { name: 'older' },
  ])

  await second.close('after-runs')
  writeFileSync(join(second.dataDir, 'windlass.db'), 'not a database'.repeat(100))
  const damaged = scratchConsole(second.dataDir)
  await expect(damaged.call('clusters.list', {})).rejects.toThrow('is damaged')
  await damaged.call('backups.restore', { path, passphrase })
  expect(await damaged.call('clusters.list', {})).toMatchObject([{ name: 'prod' }])
  expect(existsSync(join(second.dataDir, 'restoring'))).toBe(false)
})
