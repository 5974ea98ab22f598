import { existsSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../platform/testing/files.ts'
import { scratchConsole } from './testing/scratch-console.ts'

test('the first process owns a data directory, the second is its client and takes over when it leaves', async () => {
  const first = scratchConsole(join(scratchFolder(), 'a very long name'.repeat(10)))
  expect(await first.isOwner()).toBe(true)
  const second = scratchConsole(first.dataDir)
  expect(await second.isOwner()).toBe(false)
  expect(statSync(join(first.dataDir, 'socket')).mode & 0o777).toBe(0o600)

  const method = 'no\u2028such'
  expect(await second.request({ method, input: {} })).toMatchObject({
    error: { code: 'not-found', message: expect.stringContaining(method) },
  })

  const [answer] = await Promise.all([second.request({ method, input: {} }), first.close('after-runs')])
  expect(answer).toMatchObject({ error: { code: 'not-found' } })
  await second.request({ method, input: {} })
  expect(await second.isOwner()).toBe(true)
})

test('the socket of an owner that died is no obstacle', async () => {
  const dataDir = scratchFolder()
  symlinkSync('/nonexistent/socket', join(dataDir, 'socket'))
  expect(await scratchConsole(dataDir).isOwner()).toBe(true)
})

test('the key file is owner-only, and a lost one is never replaced', async () => {
  const first = scratchConsole()
  await first.isOwner()
  await first.close('after-runs')
  const keyFile = join(first.dataDir, 'key.json')
  expect(statSync(keyFile).mode & 0o777).toBe(0o600)
  rmSync(keyFile)
  await expect(scratchConsole(first.dataDir).isOwner()).rejects.toThrow(/key.json is missing/)
  expect(existsSync(keyFile)).toBe(false)
})
