import { NativeSelect } from '@mantine/core'
import type { ReactNode } from 'react'
import { useApi } from '../ui/api.ts'

interface ProviderSelectProps {
  value: number | undefined
  onChange: (providerId: number | undefined) => void
}

/** Shown only where there is a provider to choose. */
export function ProviderSelect({ value, onChange }: ProviderSelectProps): ReactNode {
  const providers = useApi('providers.list', {}).data ?? []
  if (providers.length === 0) return null
  return (
    <NativeSelect
      label="Provider"
      description="New hosts get its configuration and actions."
      data={[{ value: '', label: 'None' }, ...providers.map(({ id, name }) => ({ value: String(id), label: name }))]}
      value={value ?? ''}
      onChange={(event) => onChange(Number(event.currentTarget.value) || undefined)}
    />
  )
}
