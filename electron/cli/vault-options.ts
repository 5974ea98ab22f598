import type { Command } from 'commander'
import { readFile } from 'node:fs/promises'
import { Refusal, messageOf } from '../../shared/problem.ts'
import type { GivenVaultPasswords } from '../../shared/vault.ts'
import { collect } from './options.ts'
import { readSecrets } from './read-secret.ts'

export interface VaultOptions {
  vaultId?: string[]
}

export function takingVaultPasswords(command: Command): Command {
  return command.option(
    '--vault-id <[id@]source>',
    'a vault password from a file, from "prompt" (standard input), or "none" to go without (repeatable)',
    collect,
  )
}

async function readPasswordFile(path: string): Promise<string> {
  try {
    return new TextDecoder().decode(await readFile(path)).trim()
  } catch (error) {
    throw new Refusal('invalid', `The vault password file ${path} cannot be read: ${messageOf(error)}.`)
  }
}

export async function readVaultOptions({ vaultId = [] }: VaultOptions): Promise<GivenVaultPasswords> {
  const wanted = vaultId.map((option) => {
    const [, id = 'default', source = ''] = /^(?:([\w.-]+)@)?(.*)$/s.exec(option)!
    return { id, source }
  })
  const prompted = wanted.filter(({ source }) => source === 'prompt')
  const typed = await readSecrets(prompted.map(({ id }) => `Vault password (${id})`))
  const passwords: GivenVaultPasswords = {}
  for (const { id, source } of wanted) {
    if (Object.hasOwn(passwords, id))
      throw new Refusal('invalid', `Two passwords are given for "${id}". Give each an id of its own.`)
    passwords[id] = source === 'prompt' ? typed.shift()! : source === 'none' ? '' : await readPasswordFile(source)
  }
  return passwords
}
