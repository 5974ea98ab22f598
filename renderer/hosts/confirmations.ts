import { counted, listed } from '../../shared/words.ts'
import { call } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'

export type NamedHosts = readonly { id: number; name: string }[]

export function idsOf(hosts: NamedHosts): number[] {
  return hosts.map(({ id }) => id)
}

export function namesOf(hosts: NamedHosts): string {
  return listed(hosts.map(({ name }) => name))
}

export function confirmLeave(hosts: NamedHosts): Promise<boolean> {
  return confirm({
    title: `Take ${counted(hosts.length, 'host')} out of the cluster?`,
    text: `${namesOf(hosts)} will leave the cluster and its groups, and stay in the list of hosts.`,
    confirmLabel: 'Leave the cluster',
    onConfirm: () => call('hosts.leave', { hostIds: idsOf(hosts) }),
  })
}

export function confirmDeleteHosts(hosts: NamedHosts): Promise<boolean> {
  return confirm({
    title: `Delete ${counted(hosts.length, 'host')}?`,
    text: `Windlass forgets ${namesOf(hosts)}, with connection settings and any duplicates. Nothing changes on the machines.`,
    confirmLabel: 'Delete',
    danger: true,
    onConfirm: () => call('hosts.delete', { hostIds: idsOf(hosts) }),
  })
}

export function confirmRemoveDuplicates(hosts: NamedHosts): Promise<boolean> {
  return confirm({
    title: `Remove ${counted(hosts.length, 'duplicate')}?`,
    text: `Windlass deletes ${namesOf(hosts)}, with mapping and group memberships. The originals stay, and nothing changes on the machines.`,
    confirmLabel: 'Remove',
    danger: true,
    onConfirm: () => call('duplicates.remove', { hostIds: idsOf(hosts) }),
  })
}
