import { NumberInput, Stack, TextInput } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { Problem } from '../../shared/problem.ts'
import { DEFAULT_REBOOT_SETTINGS as DEFAULTS, LONGEST_REBOOT_SECONDS } from '../../shared/reboot.ts'
import type { GivenVaultPasswords } from '../../shared/vault.ts'
import { counted, listed } from '../../shared/words.ts'
import { LaunchVaultFields } from '../inventory/vault-fields.tsx'
import { LaunchDialog } from '../launch/launch-dialog.tsx'
import { Notice } from '../ui/failure.tsx'

type Count = 'batchSize' | 'maxFailures' | 'timeoutSeconds' | 'healthSeconds'

interface RebootDialogProps {
  hosts: { id: number; name: string; clusterId: number | null }[]
  onClose: () => void
}

export function RebootDialog({ hosts, onClose }: RebootDialogProps): ReactNode {
  const [counts, setCounts] = useState<Partial<Record<Count, number>>>({})
  const [command, setCommand] = useState('')
  const [vaultPasswords, setVaultPasswords] = useState<GivenVaultPasswords>({})
  const healthCommand = command.trim() || null
  const together = Math.min(counts.batchSize ?? Infinity, hosts.length)
  const clusterIds = [...new Set(hosts.flatMap(({ clusterId }) => clusterId ?? []))]

  const form = (problems: Problem[]): ReactNode => {
    const count = (name: Count, label: string, description: string, min = 1): ReactNode => (
      <NumberInput
        label={label}
        description={description}
        placeholder={String(DEFAULTS[name] ?? 'All at once')}
        min={min}
        max={LONGEST_REBOOT_SECONDS}
        allowDecimal={false}
        allowNegative={false}
        value={counts[name] ?? ''}
        error={problems.find(({ field }) => field?.endsWith(name))?.message}
        onChange={(value) => setCounts({ ...counts, [name]: value === '' ? undefined : Number(value) })}
      />
    )
    return (
      <Stack gap="sm">
        {hosts.length > 1 && count('batchSize', 'Batch size', 'How many hosts go down together.')}
        {together < hosts.length &&
          count('maxFailures', 'Failure budget', 'No further batch starts once more hosts than this have failed.', 0)}
        {count('timeoutSeconds', 'Timeout in seconds', 'A host that is not back by then has failed.')}
        <TextInput
          label="Health command"
          description="Optional. It must succeed on each host that is back, before the next batch starts."
          placeholder="systemctl is-active nginx"
          value={command}
          onChange={(event) => setCommand(event.currentTarget.value)}
        />
        {healthCommand && count('healthSeconds', 'Health timeout in seconds', 'How long the command is tried again.')}
        {clusterIds.map((clusterId) => (
          <LaunchVaultFields
            key={clusterId}
            clusterId={clusterId}
            value={vaultPasswords}
            onChange={setVaultPasswords}
          />
        ))}
      </Stack>
    )
  }

  const pace = hosts.length === 1 ? '' : together === hosts.length ? ', all at once' : `, ${together} at a time`
  return (
    <LaunchDialog
      title={`Reboot ${hosts.length === 1 ? hosts[0]!.name : counted(hosts.length, 'host')}`}
      request={{ kind: 'reboot', hostIds: hosts.map(({ id }) => id), healthCommand, vaultPasswords, ...counts }}
      notice={<Notice tone="warning" title={`This takes down ${listed(hosts.map(({ name }) => name))}${pace}.`} />}
      form={form}
      onClose={onClose}
    />
  )
}
