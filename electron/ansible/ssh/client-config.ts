import { existsSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { resourcePath } from '../../platform/installation.ts'
import type { Store } from '../../store/store.ts'
import { knownHostsFile } from './host-keys.ts'
import { socketFolder } from './masters.ts'

/** One argument of an SSH option. */
export function sshQuoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`
}

/** For the options in which SSH expands `%` tokens. */
export function withoutTokens(text: string): string {
  return text.replaceAll('%', '%%')
}

/**
 * The file for `ssh -F`, which unlike an option also reaches the jump hosts of `~/.ssh/config`. SSH takes the first
 * value that it meets, so the operator's own file outranks what follows it.
 */
export function clientConfig(knownHosts: string, recordsKeys: boolean, home = homedir()): string {
  const own = (name: string): string => join(home, '.ssh', name)
  const recorder = sshQuoted(withoutTokens(resourcePath('ansible', 'helpers', 'record-host-key')))
  return [
    ...(recordsKeys ? [`KnownHostsCommand /bin/sh ${recorder} %I %H %t %f %K`] : []),
    `GlobalKnownHostsFile ${sshQuoted(knownHosts)} /etc/ssh/ssh_known_hosts /etc/ssh/ssh_known_hosts2`,
    `Include ${sshQuoted(own('config'))}`,
    'StrictHostKeyChecking accept-new',
    `UserKnownHostsFile ${[knownHosts, own('known_hosts')].map((file) => sshQuoted(withoutTokens(file))).join(' ')}`,
    'UpdateHostKeys no',
    'NumberOfPasswordPrompts 1',
    'ConnectTimeout 10',
    'ServerAliveInterval 30',
    'Include /etc/ssh/ssh_config',
    '',
  ].join('\n')
}

/** It lies with the sockets, since SSH hands its path to a jump host's command without quoting it. */
export function clientConfigFile(store: Store, recordsKeys: boolean): string {
  const file = join(socketFolder(store), recordsKeys ? 'test-config' : 'config')
  if (!existsSync(file)) writeFileSync(file, clientConfig(knownHostsFile(store), recordsKeys), { mode: 0o600 })
  return file
}
