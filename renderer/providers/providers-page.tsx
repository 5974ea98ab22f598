import { Button } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconCloud } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { ProviderSummary } from '../../shared/contract/providers.ts'
import { concernsColumn } from '../clusters/concerns.tsx'
import { useApi } from '../ui/api.ts'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Page } from '../ui/page.tsx'
import { objectPath } from '../ui/paths.ts'
import { CreateProviderDialog } from './create-provider-dialog.tsx'

const columns: Column<ProviderSummary>[] = [
  { header: 'Name', value: ({ name }) => name },
  { header: 'Bundle', value: ({ bundle }) => `${bundle.name} ${bundle.version}` },
  { header: 'State', value: ({ state }) => state, width: 120 },
  { header: 'Hosts', value: ({ hostCount }) => hostCount, width: 72, align: 'right' },
  concernsColumn,
  { header: 'Description', value: ({ description }) => description },
]

export function ProvidersPage(): ReactNode {
  const { data, error } = useApi('providers.list', {})
  const [creating, dialog] = useDisclosure()
  const create = <Button onClick={dialog.open}>Create provider</Button>
  return (
    <Page title="Providers" actions={data?.length ? create : null}>
      <DataTable
        label="Providers"
        rows={data}
        error={error}
        columns={columns}
        rowKey={({ id }) => id}
        rowLink={({ id }) => objectPath({ id, type: 'provider' })}
        empty={
          <EmptyState
            icon={IconCloud}
            title="No host providers yet"
            text="A provider gives its hosts a configuration and actions from an ADCM bundle. Hosts also work without one."
          >
            {create}
          </EmptyState>
        }
      />
      {creating && <CreateProviderDialog onClose={dialog.close} />}
    </Page>
  )
}
