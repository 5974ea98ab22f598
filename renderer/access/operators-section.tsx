import { Button } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import { useState, type ReactNode } from 'react'
import type { OperatorSummary } from '../../shared/contract/access.ts'
import { call, useApi } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { Section } from '../ui/page.tsx'
import { OperatorDialog } from './operator-dialog.tsx'

function confirmRemove({ id, name }: OperatorSummary): Promise<boolean> {
  return confirm({
    title: `Remove ${name}?`,
    text: 'Their tokens stop working, and what they own no longer launches. Without any operator the console asks for no login.',
    confirmLabel: 'Remove operator',
    danger: true,
    onConfirm: () => call('operators.remove', { operatorId: id }),
  })
}

const columns: Column<OperatorSummary>[] = [
  { header: 'Name', value: ({ name }) => name },
  { header: 'Role', value: ({ role }) => role, width: 100 },
  {
    header: 'Instance groups',
    value: ({ role, instanceGroups }) => (role === 'admin' ? 'All' : instanceGroups.join(', ')),
    width: '2fr',
  },
  {
    header: 'Remove',
    hideHeader: true,
    width: 90,
    cell: (operator) => (
      <Button variant="subtle" aria-label={`Remove ${operator.name}`} onClick={() => void confirmRemove(operator)}>
        Remove
      </Button>
    ),
  },
]

export function OperatorsSection(): ReactNode {
  const me = useApi('access.whoAmI', {}).data
  const operators = useApi('operators.list', {}).data ?? []
  const [editing, setEditing] = useState<OperatorSummary | 'new'>()
  if (me?.operator && me.operator.role !== 'admin') return null
  return (
    <Section
      title="Operators"
      description={`${operators.length === 0 ? 'This console has a single user and asks for no login. ' : ''}Roles do not bind someone who can read the data directory.`}
      actions={
        <>
          <Button variant="default" component={Link} to="/settings/audit">
            Audit list
          </Button>
          <Button variant="default" onClick={() => setEditing('new')}>
            Add an operator
          </Button>
        </>
      }
    >
      {operators.length > 0 && (
        <DataTable
          label="Operators"
          rows={operators}
          columns={columns}
          rowKey={({ id }) => id}
          onOpen={setEditing}
          toolbar={false}
          height={(Math.min(operators.length, 12) + 1) * 28}
          empty={null}
        />
      )}
      {editing && (
        <OperatorDialog
          operator={editing === 'new' ? undefined : editing}
          isFirst={operators.length === 0}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Section>
  )
}
