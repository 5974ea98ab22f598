import type { Connection } from '../../../shared/connection.ts'
import { unsafe, type Mapping, type Value } from '../../../shared/value.ts'
import { vaulted } from '../console-vault.ts'
import { sshQuoted, withoutTokens } from './client-config.ts'

/** Ansible knows several names for some variables, and prefers the later ones here. */
type Variable = [names: string[], value: Value | undefined]

function variablesOf(connection: Connection): Variable[] {
  const { local, address, port, user, keyFile, become, becomeMethod, becomeUser, becomePassword } = connection
  const text = (value: string | undefined): Value | undefined => value && unsafe(value)
  return [
    [['ansible_connection'], local ? 'local' : undefined],
    [['ansible_host', 'ansible_ssh_host'], text(address)],
    [['ansible_port', 'ansible_ssh_port'], port],
    [['ansible_user', 'ansible_ssh_user'], text(user)],
    // Ansible puts the path between quotes without escaping it.
    [
      ['ansible_private_key_file', 'ansible_ssh_private_key_file'],
      text(keyFile && sshQuoted(withoutTokens(keyFile)).slice(1, -1)),
    ],
    [['ansible_become'], become],
    [['ansible_become_method'], becomeMethod],
    [['ansible_become_user'], text(becomeUser)],
    [['ansible_become_password', 'ansible_become_pass'], becomePassword && vaulted(becomePassword)],
  ]
}

/** Under each variable's weakest name, so that whatever the inventory sets wins. */
export function defaultVariables(connection: Connection): Mapping {
  return Object.fromEntries(
    variablesOf(connection).flatMap(([names, value]) => (value === undefined ? [] : [[names[0], value]])),
  )
}

/** Under all of each variable's names, so that what the operator set for the host wins. */
export function hostVariables(connection: Connection): Mapping {
  // The stored password is given through askpass, which needs no sshpass. One from the inventory would get in first.
  const password: Variable = [
    ['ansible_password', 'ansible_ssh_pass', 'ansible_ssh_password'],
    connection.password && '',
  ]
  return Object.fromEntries(
    [...variablesOf(connection), password].flatMap(([names, value]) =>
      value === undefined ? [] : names.map((name) => [name, value]),
    ),
  )
}
