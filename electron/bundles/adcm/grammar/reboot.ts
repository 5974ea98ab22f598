import { DEFAULT_REBOOT_SETTINGS, LONGEST_REBOOT_SECONDS, type RebootSettings } from '../../../../shared/reboot.ts'
import type { Field } from './field.ts'

export interface RebootParams extends RebootSettings {
  /** Ansible host patterns. */
  hosts: string[]
}

function readCount(field: Field, least: number, most = LONGEST_REBOOT_SECONDS): number | undefined {
  const count = field.ofKind('integer')
  if (count === undefined || (typeof count === 'number' && count >= least && count <= most)) return count
  return field.report('The number is out of range.', `Write one from ${least} to ${most}.`)
}

export function readReboot(params: Field): RebootParams {
  if (!params.given) params.report('This script needs params.', 'Name the hosts to reboot under "hosts".')
  params.has(['hosts'], ['timeout', 'batch_size', 'max_failures', 'health_command', 'health_timeout'])
  const hosts = params.get('hosts')
  if (hosts.blank) hosts.report('No host is named.', 'Write a group, a host or a pattern.')
  const defaults = DEFAULT_REBOOT_SETTINGS
  return {
    hosts: hosts.oneOrMany().flatMap((pattern) => pattern.text() ?? []),
    timeoutSeconds: readCount(params.get('timeout'), 1) ?? defaults.timeoutSeconds,
    batchSize: readCount(params.get('batch_size'), 1) ?? defaults.batchSize,
    maxFailures: readCount(params.get('max_failures'), 0) ?? defaults.maxFailures,
    healthCommand: params.get('health_command').text()?.trim() || defaults.healthCommand,
    healthSeconds: readCount(params.get('health_timeout'), 1) ?? defaults.healthSeconds,
  }
}
