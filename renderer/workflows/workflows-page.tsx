import { Button, TextInput } from '@mantine/core'
import { IconPlus, IconSitemap } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import { useState, type ReactNode } from 'react'
import type { Workflow } from '../../shared/contract/workflows.ts'
import { call, useApi } from '../ui/api.ts'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import { Page } from '../ui/page.tsx'
import { Status } from '../ui/status.tsx'

const columns: Column<Workflow>[] = [
  { header: 'Name', value: ({ name }) => name, width: '2fr' },
  { header: 'Nodes', value: ({ nodes }) => nodes.map(({ name }) => name).join(', '), width: '4fr' },
  { header: 'Owner', value: ({ owner }) => owner },
  {
    header: 'Last run',
    value: ({ lastRun }) => lastRun?.status,
    cell: ({ lastRun }) => lastRun && <Status status={lastRun.status} />,
    width: 120,
  },
]

export function NameDialog(props: {
  title: string
  submitLabel: string
  initial?: string
  onSubmit: (name: string) => Promise<unknown>
  onClose: () => void
}): ReactNode {
  const [name, setName] = useState(props.initial ?? '')
  return (
    <FormDialog {...props} disabled={!name.trim()} onSubmit={() => props.onSubmit(name.trim())}>
      <TextInput label="Name" data-autofocus value={name} onChange={(event) => setName(event.target.value)} />
    </FormDialog>
  )
}

export function WorkflowsPage(): ReactNode {
  const navigate = useNavigate()
  const [creating, setCreating] = useState(false)
  const { data: workflows, error } = useApi('workflows.list', {})

  async function create(name: string): Promise<void> {
    const { id } = await call('workflows.save', { name, nodes: [], edges: [] })
    await navigate({ to: `/workflows/${id}` })
  }

  const button = (
    <Button leftSection={<IconPlus size={14} />} onClick={() => setCreating(true)}>
      New workflow
    </Button>
  )
  return (
    <Page title="Workflows" actions={workflows?.length ? button : undefined}>
      <DataTable
        label="Workflows"
        rows={workflows}
        error={error}
        columns={columns}
        rowKey={({ id }) => id}
        rowLink={({ id }) => `/workflows/${id}`}
        empty={
          <EmptyState
            icon={IconSitemap}
            title="No workflow yet"
            text="A workflow runs templates and actions in turn, and takes another way when one fails."
          >
            {button}
          </EmptyState>
        }
      />
      {creating && (
        <NameDialog title="New workflow" submitLabel="Create" onSubmit={create} onClose={() => setCreating(false)} />
      )}
    </Page>
  )
}
