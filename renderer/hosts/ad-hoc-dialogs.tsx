import { Checkbox, Stack, Textarea } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { GivenVaultPasswords } from '../../shared/vault.ts'
import { VaultFields } from '../inventory/vault-fields.tsx'
import { LaunchDialog } from '../launch/launch-dialog.tsx'
import { useApi } from '../ui/api.ts'

interface AdHocProps {
  hostIds: number[]
  onClose: () => void
}

/** The passwords that the hosts' clusters ask for at each launch. There are no fields if they ask for none. */
function useVaultPasswords(hostIds: number[]): [GivenVaultPasswords, fields: ReactNode] {
  const [passwords, setPasswords] = useState<GivenVaultPasswords>({})
  const ids = useApi('hosts.askedVaults', { hostIds }).data ?? []
  return [passwords, ids.length > 0 && <VaultFields skippable ids={ids} value={passwords} onChange={setPasswords} />]
}

export function CommandDialog({ hostIds, onClose }: AdHocProps): ReactNode {
  const [command, setCommand] = useState('')
  const [become, setBecome] = useState(false)
  const [vaultPasswords, vaultFields] = useVaultPasswords(hostIds)
  return (
    <LaunchDialog
      title="Run a command"
      request={{ kind: 'command', hostIds, command, become, vaultPasswords }}
      onClose={onClose}
      form={() => (
        <Stack gap="sm">
          <Textarea
            label="Command"
            description="/bin/sh gets it exactly as typed. It is kept with the run, so leave passwords out."
            placeholder="uptime"
            classNames={{ input: 'mono' }}
            data-autofocus
            autosize
            minRows={4}
            maxRows={14}
            value={command}
            onChange={(event) => setCommand(event.currentTarget.value)}
          />
          <Checkbox
            label="Become"
            description="Run as the connection's become user, usually root"
            checked={become}
            onChange={(event) => setBecome(event.currentTarget.checked)}
          />
          {vaultFields}
        </Stack>
      )}
    />
  )
}

export function FactsDialog({ hostIds, onClose }: AdHocProps): ReactNode {
  const [vaultPasswords, vaultFields] = useVaultPasswords(hostIds)
  return (
    <LaunchDialog
      title="Gather facts"
      request={{ kind: 'facts', hostIds, vaultPasswords }}
      form={vaultFields ? () => vaultFields : undefined}
      onClose={onClose}
    />
  )
}
