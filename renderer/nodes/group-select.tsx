import { MultiSelect, type MultiSelectProps } from '@mantine/core'
import type { ReactNode } from 'react'
import { useApi } from '../ui/api.ts'

export function useGroupNames(): string[] {
  return useApi('instanceGroups.list', {}).data?.map(({ name }) => name) ?? []
}

/** Instance groups in order of preference, which is the order in which they were chosen. */
export function InstanceGroupsSelect({ value = [], ...props }: Omit<MultiSelectProps, 'data'>): ReactNode {
  // A group that has been deleted stays visible, so that it can be taken out.
  return <MultiSelect searchable {...props} value={value} data={[...new Set([...useGroupNames(), ...value])]} />
}
