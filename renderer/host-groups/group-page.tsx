import { Badge, Button } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import type { GroupSummary } from '../../shared/contract/host-groups.ts'
import { counted } from '../../shared/words.ts'
import { ActionsMenu } from '../actions/actions-menu.tsx'
import { ConfigPanel } from '../config/config-panel.tsx'
import { call, useApi } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { Page } from '../ui/page.tsx'
import { objectPath, usePathParams } from '../ui/paths.ts'
import { EditGroupDialog } from './group-dialogs.tsx'
import { groupKinds, groupPath } from './kinds.ts'
import { MemberTable } from './member-table.tsx'

export function GroupPage(): ReactNode {
  const { id, tab } = usePathParams()
  const query = useApi('hostGroups.get', { groupId: id })
  const ownerQuery = useApi('objects.get', query.data ? { objectId: query.data.ownerId } : null)
  return (
    <Loaded query={query}>
      {(group) => <Loaded query={ownerQuery}>{(owner) => <Group group={group} owner={owner} tab={tab} />}</Loaded>}
    </Loaded>
  )
}

function Group({ group, owner, tab }: { group: GroupSummary; owner: ObjectDetail; tab?: string }): ReactNode {
  const { id, name, type, hostCount, overrides } = group
  const navigate = useNavigate()
  const [editing, editDialog] = useDisclosure()
  const hasConfig = type === 'config_host_group'
  const configuring = hasConfig && tab === 'configuration'

  function confirmDelete(): Promise<boolean> {
    const loss = hasConfig ? ` Its ${counted(overrides.length, 'override')} and their history are lost.` : ''
    return confirm({
      title: `Delete the group ${name}?`,
      text: `It holds ${counted(hostCount, 'host')}. No host is deleted.${loss}`,
      confirmLabel: 'Delete',
      danger: true,
      async onConfirm() {
        await call('hostGroups.delete', { groupId: id })
        await navigate({ to: objectPath(owner, 'host-groups'), ignoreBlocker: true })
      },
    })
  }

  return (
    <Page
      title={name}
      crumbs={[
        ...[...owner.ancestors, owner].map((object) => ({ label: object.name, to: objectPath(object) })),
        { label: 'Host groups', to: objectPath(owner, 'host-groups') },
      ]}
      status={<Badge title={groupKinds[type].purpose}>{groupKinds[type].label}</Badge>}
      actions={
        <>
          {!hasConfig && <ActionsMenu objectId={owner.id} groupId={id} />}
          <Button variant="default" onClick={editDialog.open}>
            Edit…
          </Button>
          <Button variant="default" onClick={() => void confirmDelete()}>
            Delete…
          </Button>
        </>
      }
      tabs={[
        { label: 'Hosts', to: groupPath(id), active: !configuring, badge: hostCount },
        ...(hasConfig
          ? [{ label: 'Overrides', to: groupPath(id, 'configuration'), active: configuring, badge: overrides.length }]
          : []),
      ]}
    >
      {configuring ? <ConfigPanel objectId={owner.id} groupId={id} /> : <MemberTable groupId={id} owner={owner} />}
      {editing && <EditGroupDialog group={group} onClose={editDialog.close} />}
    </Page>
  )
}
