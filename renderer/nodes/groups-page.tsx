import { Button, Group, Stack } from '@mantine/core'
import { IconPlus } from '@tabler/icons-react'
import { useState, type ReactNode } from 'react'
import { LOCAL, type InstanceGroup } from '../../shared/nodes.ts'
import { call, useApi } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { DetailPane, Facts, WithDetail } from '../ui/detail-pane.tsx'
import { Status } from '../ui/status.tsx'
import { GroupDialog } from './group-dialog.tsx'
import { NodesFrame, RunningJobs, usageColumns } from './parts.tsx'

const membersOf = ({ name, nodes }: InstanceGroup): string => (name === LOCAL ? 'This machine' : nodes.join(', '))

function health({ name, nodes, healthyNodes }: InstanceGroup): ReactNode {
  if (name === LOCAL) return <Status status="ok" label="Built in" />
  if (nodes.length === 0) return <Status status="no-hosts" label="No nodes" />
  const status = healthyNodes === nodes.length ? 'ok' : healthyNodes > 0 ? 'ignored' : 'unreachable'
  return <Status status={status} label={`${healthyNodes} of ${nodes.length} ready`} />
}

const columns: Column<InstanceGroup>[] = [
  { header: 'Name', value: ({ name }) => name, mono: true },
  { header: 'Health', value: ({ healthyNodes }) => healthyNodes, cell: health, width: 140 },
  { header: 'Nodes', value: membersOf },
  ...usageColumns,
]

function GroupDetail({ group, onClose }: { group: InstanceGroup; onClose: () => void }): ReactNode {
  const { name, maxJobs, maxForks, jobs } = group
  const [editing, setEditing] = useState(false)
  const remove = (): void =>
    void confirm({
      title: `Delete the instance group ${name}?`,
      text: 'Its nodes stay. Jobs that wait for it fail, and launches that name it are refused.',
      confirmLabel: 'Delete',
      danger: true,
      onConfirm: () => call('instanceGroups.delete', { name }),
    })
  return (
    <DetailPane title={name} onClose={onClose}>
      <Stack gap="sm">
        {name === LOCAL ? (
          <div className="muted">Jobs that nothing routes run here. Its limits are those of runs, in Settings.</div>
        ) : (
          <Group gap="xs">
            <Button variant="default" onClick={() => setEditing(true)}>
              Edit…
            </Button>
            <Button variant="default" onClick={remove}>
              Delete…
            </Button>
          </Group>
        )}
        <Facts
          facts={{
            Nodes: membersOf(group) || 'None',
            'Most jobs': maxJobs ?? 'No limit',
            'Most forks': maxForks ?? 'No limit',
          }}
        />
        <RunningJobs jobs={jobs} />
      </Stack>
      {editing && <GroupDialog group={group} onClose={() => setEditing(false)} />}
    </DetailPane>
  )
}

export function GroupsPage(): ReactNode {
  const { data: groups, error } = useApi('instanceGroups.list', {})
  const [chosenName, setChosenName] = useState<string>()
  const [creating, setCreating] = useState(false)
  const chosen = groups?.find(({ name }) => name === chosenName)
  const create = (
    <Button leftSection={<IconPlus size={14} />} onClick={() => setCreating(true)}>
      Create a group
    </Button>
  )
  return (
    <NodesFrame at="/nodes/groups" actions={create}>
      <WithDetail
        detail={chosen && <GroupDetail key={chosen.name} group={chosen} onClose={() => setChosenName(undefined)} />}
      >
        <DataTable
          label="Instance groups"
          rows={groups}
          error={error}
          columns={columns}
          rowKey={({ name }) => name}
          onOpen={({ name }) => setChosenName(name)}
          activeKey={chosen?.name}
          empty={null}
        />
      </WithDetail>
      {creating && <GroupDialog onClose={() => setCreating(false)} />}
    </NodesFrame>
  )
}
