import { Badge, Button } from '@mantine/core'
import { IconServer } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import type { GroupHost } from '../../shared/contract/host-groups.ts'
import { counted } from '../../shared/words.ts'
import { idsOf } from '../hosts/confirmations.ts'
import { useApi, useCommand } from '../ui/api.ts'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'

function membership({ member, heldBy }: GroupHost): string {
  if (member) return 'Member'
  return heldBy === null ? 'Outside' : `Taken by the group ${heldBy}`
}

const columns: Column<GroupHost>[] = [
  { header: 'Name', value: ({ name }) => name, mono: true, width: 280 },
  {
    header: 'Membership',
    value: membership,
    cell: (host) => (host.member ? <Badge>Member</Badge> : <span className="muted">{membership(host)}</span>),
  },
]

/** All hosts that may be in the group, members first. */
export function MemberTable({ groupId, owner }: { groupId: number; owner: ObjectDetail }): ReactNode {
  const { data, error } = useApi('hostGroups.hosts', { groupId })
  const change = useCommand('hostGroups.changeHosts')
  const needsMapping = owner.type === 'service' || owner.type === 'component'

  function commands(ticked: GroupHost[], clear: () => void): ReactNode {
    const button = (mode: 'add' | 'remove', label: string, hosts: GroupHost[]): ReactNode =>
      hosts.length > 0 && (
        <Button
          variant={mode === 'add' ? undefined : 'default'}
          onClick={() => change.mutate({ groupId, mode, hostIds: idsOf(hosts) }, { onSuccess: clear })}
        >
          {label} {counted(hosts.length, 'host')}
        </Button>
      )
    const { members = [], others = [] } = Object.groupBy(ticked, ({ member }) => (member ? 'members' : 'others'))
    return (
      <>
        {button('remove', 'Remove', members)}
        {button('add', 'Add', others)}
      </>
    )
  }

  return (
    <DataTable
      label="Hosts"
      rows={data}
      error={error}
      columns={columns}
      rowKey={({ id }) => id}
      initialSort={{ header: 'Membership', descending: false }}
      toolbar={data?.length ? <span className="muted">Tick hosts to add or remove them.</span> : undefined}
      bulkActions={commands}
      empty={
        <EmptyState
          icon={IconServer}
          title="No host can join yet"
          text={needsMapping ? `Map ${owner.name} to hosts first.` : `Add hosts to ${owner.name} first.`}
        />
      }
    />
  )
}
