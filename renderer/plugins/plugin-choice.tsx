import { Checkbox } from '@mantine/core'
import type { ReactNode } from 'react'
import { listed } from '../../shared/words.ts'
import { useApi } from '../ui/api.ts'

interface PluginChoiceProps {
  clusterId: number
  checked: boolean
  onChange: (checked: boolean) => void
}

/** Offers a cluster's enabled plugins around its deployment, if it has any. */
export function PluginChoice({ clusterId, checked, onChange }: PluginChoiceProps): ReactNode {
  const enabled = useApi('plugins.list', { clusterId }).data?.plugins.filter((plugin) => plugin.enabled) ?? []
  if (enabled.length === 0) return null
  const names = enabled.map(({ name }) => name)
  return (
    <Checkbox
      label={`Run plugin tasks before and after: ${listed(names, 3)}`}
      checked={checked}
      onChange={(event) => onChange(event.target.checked)}
    />
  )
}
