import { Checkbox, PasswordInput, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import type { Problem } from '../../shared/problem.ts'
import { VAULT_FIELD } from '../../shared/vault-names.ts'
import type { GivenVaultPasswords } from '../../shared/vault.ts'
import { useApi } from '../ui/api.ts'

interface VaultFieldsProps {
  value: GivenVaultPasswords
  onChange: (value: GivenVaultPasswords) => void
  problems?: readonly Problem[]
}

/** The vault ids that a refusal asks for. */
export function vaultIdsIn(problems: readonly Problem[]): string[] {
  return problems.flatMap(({ field }) => (field?.startsWith(VAULT_FIELD) ? [field.slice(VAULT_FIELD.length)] : []))
}

export function VaultFields(props: VaultFieldsProps & { ids: readonly string[]; skippable?: boolean }): ReactNode {
  const { ids, value, onChange, problems = [], skippable } = props
  const set = (id: string, password: string | undefined): void => {
    const { [id]: _, ...others } = value
    onChange(password === undefined ? others : { ...others, [id]: password })
  }
  return [...new Set(ids)].map((id) => (
    <Stack key={id} gap={6}>
      <PasswordInput
        label={`Vault password (${id})`}
        value={value[id] ?? ''}
        disabled={value[id] === ''}
        error={value[id] ? problems.find(({ field }) => field === VAULT_FIELD + id)?.message : undefined}
        onChange={(event) => set(id, event.currentTarget.value || undefined)}
      />
      {skippable && (
        <Checkbox
          label="Run without it. A task that needs it fails"
          checked={value[id] === ''}
          onChange={(event) => set(id, event.currentTarget.checked ? '' : undefined)}
        />
      )}
    </Stack>
  ))
}

/** For a launch form: a field for each password that the cluster asks for, and nothing if there is none. */
export function LaunchVaultFields({ clusterId, ...props }: VaultFieldsProps & { clusterId: number }): ReactNode {
  const vaults = useApi('vaults.list', { clusterId }).data ?? []
  return <VaultFields {...props} skippable ids={vaults.filter(({ asked }) => asked).map(({ id }) => id)} />
}
