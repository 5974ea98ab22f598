import { homedir } from 'node:os'
import { join } from 'node:path'
import { resourcePath } from '../../platform/installation.ts'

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
export function clientConfig(knownHosts: string, recordsKeys: boolean): string {
  const own = (name: string): string => join(homedir(), '.ssh', name)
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
