import { Button, Menu, TextInput } from '@mantine/core'
import { IconChevronDown, IconServer } from '@tabler/icons-react'
import { useState, type ReactNode } from 'react'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import { LOCAL, type ClusterRouting } from '../../shared/nodes.ts'
import { call, useApi, useCommand } from '../ui/api.ts'
import { DataTable } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import { InstanceGroupsSelect, useGroupNames } from './group-select.tsx'
import { routeColumns } from './route-columns.ts'

interface RoutingDialogProps {
  cluster: ObjectDetail
  routing: ClusterRouting
  onClose: () => void
}

function RoutingDialog({ cluster, routing, onClose }: RoutingDialogProps): ReactNode {
  const [variable, setVariable] = useState(routing.variable ?? '')
  const [instanceGroups, setInstanceGroups] = useState(routing.instanceGroups)
  return (
    <FormDialog
      title={`Routing of ${cluster.name}`}
      submitLabel="Save"
      onSubmit={() => call('routing.set', { clusterId: cluster.id, variable: variable.trim() || null, instanceGroups })}
      onClose={onClose}
    >
      {cluster.prototype === null && (
        <TextInput
          label="Routing variable"
          description="An inventory variable whose value names each host's instance group. Job templates have their own."
          data-autofocus
          spellCheck={false}
          value={variable}
          onChange={(event) => setVariable(event.currentTarget.value)}
        />
      )}
      <InstanceGroupsSelect
        label="Default instance groups"
        description="For hosts that name none. The first that has room takes a job."
        placeholder={instanceGroups.length === 0 ? 'This machine' : undefined}
        value={instanceGroups}
        onChange={setInstanceGroups}
      />
    </FormDialog>
  )
}

function AssignMenu({ hostIds, onDone }: { hostIds: number[]; onDone: () => void }): ReactNode {
  const names = useGroupNames()
  const assign = useCommand('routing.setHosts', { onSuccess: onDone })
  return (
    <Menu>
      <Menu.Target>
        <Button variant="default" rightSection={<IconChevronDown size={14} />}>
          Set instance group
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {[...names, null].map((instanceGroup) => (
          <Menu.Item key={instanceGroup ?? ''} onClick={() => assign.mutate({ hostIds, instanceGroup })}>
            {instanceGroup ?? 'Leave it to the cluster'}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  )
}

export function RoutingTab({ object: cluster }: { object: ObjectDetail }): ReactNode {
  const { data: routing, error } = useApi('routing.get', { clusterId: cluster.id })
  const [editing, setEditing] = useState(false)
  const summary = [
    routing?.variable && `Variable: ${routing.variable}`,
    `Default: ${routing?.instanceGroups.join(', ') || LOCAL}`,
    'Tick hosts to give them a group of their own',
  ]
  return (
    <>
      <DataTable
        label="Routing"
        rows={routing?.hosts}
        error={error}
        columns={routeColumns}
        rowKey={({ id }) => id}
        toolbar={
          <>
            <span className="muted truncate">{summary.filter(Boolean).join(' · ')}</span>
            <Button variant="default" onClick={() => setEditing(true)}>
              Edit routing…
            </Button>
          </>
        }
        bulkActions={(hosts, clear) => <AssignMenu hostIds={hosts.map(({ id }) => id)} onDone={clear} />}
        empty={<EmptyState icon={IconServer} title="No hosts to route" text="Add some in the Hosts tab." />}
      />
      {editing && routing && <RoutingDialog cluster={cluster} routing={routing} onClose={() => setEditing(false)} />}
    </>
  )
}
