import type { HostGroupType, ObjectType } from './model.ts'

interface GroupRules {
  noun: string
  owners: readonly ObjectType[]
  longestName: number
  longestDescription: number
}

export const GROUP_RULES: Record<HostGroupType, GroupRules> = {
  config_host_group: {
    noun: 'config host group',
    owners: ['cluster', 'service', 'component', 'provider'],
    longestName: 1000,
    longestDescription: 10_000,
  },
  action_host_group: {
    noun: 'action host group',
    owners: ['cluster', 'service', 'component'],
    longestName: 150,
    longestDescription: 255,
  },
}
