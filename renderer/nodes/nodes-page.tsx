import { Button } from '@mantine/core'
import { IconPlus, IconRouter } from '@tabler/icons-react'
import { useState, type ReactNode } from 'react'
import { conditionOf, type ExecutionNode } from '../../shared/nodes.ts'
import { useApi, useCommand } from '../ui/api.ts'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { WithDetail } from '../ui/detail-pane.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { NodeDetail, NodeStatus } from './node-detail.tsx'
import { NodeDialog } from './node-dialog.tsx'
import { NodesFrame, usageColumns } from './parts.tsx'

const columns: Column<ExecutionNode>[] = [
  { header: 'Name', value: ({ name }) => name, mono: true },
  { header: 'Health', value: conditionOf, cell: (node) => <NodeStatus node={node} />, width: 120 },
  { header: 'Instance groups', value: ({ instanceGroups }) => instanceGroups.join(', ') },
  ...usageColumns,
]

export function NodesPage(): ReactNode {
  const { data: nodes, error } = useApi('nodes.list', {})
  const check = useCommand('nodes.check')
  const [chosenId, setChosenId] = useState<number>()
  const [adding, setAdding] = useState(false)
  const chosen = nodes?.find(({ id }) => id === chosenId)
  const add = (
    <Button leftSection={<IconPlus size={14} />} onClick={() => setAdding(true)}>
      Add a node
    </Button>
  )
  const actions = (
    <>
      <Button variant="default" loading={check.isPending} onClick={() => check.mutate({})}>
        Check all
      </Button>
      {add}
    </>
  )
  return (
    <NodesFrame at="/nodes" actions={nodes?.length ? actions : undefined}>
      <WithDetail
        detail={chosen && <NodeDetail key={chosen.id} node={chosen} onClose={() => setChosenId(undefined)} />}
      >
        <DataTable
          label="Nodes"
          rows={nodes}
          error={error}
          columns={columns}
          rowKey={({ id }) => id}
          onOpen={({ id }) => setChosenId(id)}
          activeKey={chosen?.id}
          empty={
            <EmptyState
              icon={IconRouter}
              title="Every job runs on this machine"
              text="Where a firewall keeps this machine from some hosts, add a node that reaches them. It needs SSH, ansible-core and ansible-runner."
            >
              {add}
            </EmptyState>
          }
        />
      </WithDetail>
      {adding && <NodeDialog onSaved={({ id }) => setChosenId(id)} onClose={() => setAdding(false)} />}
    </NodesFrame>
  )
}
