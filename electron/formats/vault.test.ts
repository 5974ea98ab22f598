import { execaSync } from 'execa'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../platform/testing/files.ts'
import { createVault, decryptVault, encryptVault } from './vault.ts'

test('reads what ansible-vault writes, also with CRLF and a vault id', () => {
  const id = `prod@${join(scratchFolder({ password: 'pässword\n' }), 'password')}`
  const { stdout } = execaSync('ansible-vault', ['encrypt', '--vault-id', id, '--output', '-'], { input: 'sécret\n' })
  expect(stdout).toMatch(/^\$ANSIBLE_VAULT;1\.2;AES256;prod/)
  expect(decryptVault(stdout.replaceAll('\n', '\r\n'), 'pässword')).toBe('sécret\n')
})

test.each(['', 'exactly 16 bytes', 'é\n'.repeat(99)])('gives back what it encrypted (%#)', (text) => {
  expect(decryptVault(encryptVault(text, 'key'), 'key')).toBe(text)
})

test('refuses a wrong password and a text that is cut short', () => {
  const text = encryptVault('secret', 'key')
  expect(() => decryptVault(text, 'other')).toThrow(/password is wrong/)
  expect(() => decryptVault(text.slice(0, 120), 'key')).toThrow(/cut short/)
})

test('a vault encrypts each text once, with a salt of its own', () => {
  const vault = createVault('id', 'key')
  expect(vault.encrypt('one')).toBe(vault.encrypt('one'))
  expect(vault.encrypt('one').split('\n')[1]).not.toBe(vault.encrypt('two').split('\n')[1])
})
