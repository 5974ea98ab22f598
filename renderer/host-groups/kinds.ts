import type { HostGroupType } from '../../shared/model.ts'

export const groupKinds: Record<HostGroupType, { label: string; purpose: string }> = {
  config_host_group: {
    label: 'Config host group',
    purpose: 'Overrides parts of the configuration for its hosts.',
  },
  action_host_group: {
    label: 'Action host group',
    purpose: 'Lets an action aim at just these hosts, if its bundle allows that.',
  },
}

export function groupPath(groupId: number, tab?: string): string {
  return `/host-groups/${groupId}${tab ? `/${tab}` : ''}`
}
