import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchConsole } from '../api/testing/scratch-console.ts'

const password = 'a long marked password'
const forbidden = (text) => ({ code: 'forbidden', message: expect.stringContaining(text) })

async function consoleWithAdmin() {
  const admin = scratchConsole()
  await admin.call('operators.add', { name: 'boss', role: 'admin', password })
  await admin.call('access.logIn', { name: 'boss', password })
  return admin
}

test('the first operator must be an admin and turns the login on; removing the last turns it off', async () => {
  const { call } = scratchConsole()
  expect(await call('access.whoAmI', {})).toEqual({ loginRequired: false, operator: null })
  await expect(call('operators.add', { name: 'boss', role: 'viewer', password })).rejects.toThrow('no admin')
  const { id } = await call('operators.add', { name: 'boss', role: 'admin', password })
  await expect(call('clusters.list', {})).rejects.toMatchObject(forbidden('needs a login'))
  await expect(call('access.logIn', { name: 'boss', password: 'wrong' })).rejects.toMatchObject(forbidden('wrong'))
  await call('access.logIn', { name: 'boss', password })
  expect(await call('clusters.list', {})).toEqual([])
  await call('operators.remove', { operatorId: id })
  expect(await call('access.whoAmI', {})).toMatchObject({ loginRequired: false })
})

test('roles and tokens hold across the socket, and the audit list tells who did what without any secret', async () => {
  const admin = await consoleWithAdmin()
  const { id: operatorId } = await admin.call('operators.add', { name: 'guest', role: 'viewer', password })
  const guest = scratchConsole(admin.dataDir)
  await guest.call('access.logIn', { name: 'guest', password })
  await expect(guest.call('clusters.create', { name: 'prod' })).rejects.toMatchObject(forbidden('operator role'))
  await admin.call('operators.update', { operatorId, role: 'operator' })
  await guest.call('clusters.create', { name: 'prod' })
  await expect(guest.call('audit.list', {})).rejects.toMatchObject(forbidden('admin role'))

  const { token } = await guest.call('tokens.create', { name: 'nightly' })
  const withToken = () => guest.request({ method: 'clusters.list', input: {}, token })
  await admin.call('operators.update', { operatorId, password: `${password} 2` })
  await expect(guest.call('clusters.list', {})).rejects.toMatchObject(forbidden('needs a login'))
  expect(await withToken()).toMatchObject({ ok: true })
  await admin.call('operators.remove', { operatorId })
  expect(await withToken()).toMatchObject({ ok: false })

  expect((await admin.call('audit.list', {})).filter(({ action }) => action === 'clusters.create')).toMatchObject([
    { operator: 'guest', subject: 'name prod', refusal: null },
    { operator: 'guest', refusal: expect.stringContaining('operator role') },
  ])
  await admin.close('after-runs')
  const database = readFileSync(join(admin.dataDir, 'windlass.db'))
  expect([database.includes(password), database.includes(token)]).toEqual([false, false])
})
