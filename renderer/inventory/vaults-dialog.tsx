import { Button, Checkbox, Group, PasswordInput, TextInput } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { call, useApi } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'

export function VaultsDialog({ clusterId, onClose }: { clusterId: number; onClose: () => void }): ReactNode {
  const vaults = useApi('vaults.list', { clusterId }).data ?? []
  const [typedId, setTypedId] = useState<string>()
  const [password, setPassword] = useState('')
  const [ask, setAsk] = useState(false)
  const id = typedId ?? vaults.find(({ asked }) => asked)?.id ?? 'default'

  const forget = (vault: string): Promise<boolean> =>
    confirm({
      title: `Forget the vault "${vault}"?`,
      text: 'Launches ask for its password if the inventory needs it.',
      confirmLabel: 'Forget',
      danger: true,
      onConfirm: () => call('vaults.remove', { clusterId, id: vault }),
    })

  return (
    <FormDialog
      title="Vault passwords"
      submitLabel="Save"
      disabled={!id || (!ask && !password.trim())}
      onSubmit={() => call('vaults.set', { clusterId, id, password: ask ? null : password })}
      onClose={onClose}
    >
      <div className="muted">
        Every run on this cluster gets them, for its inventory and for its playbooks' own files.
      </div>
      {vaults.map((vault) => (
        <Group key={vault.id} gap="xs" wrap="nowrap" mih={28}>
          <span className="mono truncate">{vault.id}</span>
          <span className="muted">
            {vault.asked ? 'asked at launch' : vault.stored ? 'stored' : 'opened by another password'}
          </span>
          {(vault.stored || !vault.used) && (
            <Button ml="auto" variant="default" aria-label={`Forget ${vault.id}`} onClick={() => void forget(vault.id)}>
              Forget
            </Button>
          )}
        </Group>
      ))}
      <TextInput label="Vault id" value={id} onChange={(event) => setTypedId(event.currentTarget.value)} />
      <PasswordInput
        label="Password"
        data-autofocus
        disabled={ask}
        value={password}
        onChange={(event) => setPassword(event.currentTarget.value)}
      />
      <Checkbox
        label="Store nothing, and ask at each launch"
        checked={ask}
        onChange={(event) => setAsk(event.currentTarget.checked)}
      />
    </FormDialog>
  )
}
