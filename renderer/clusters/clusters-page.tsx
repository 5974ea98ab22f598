import { Button } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconStack2 } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { ClusterSummary } from '../../shared/contract/clusters.ts'
import { ImportDialog } from '../inventory/import-dialog.tsx'
import { CreateTdpDialog } from '../tdp/create-dialog.tsx'
import { useApi } from '../ui/api.ts'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Page } from '../ui/page.tsx'
import { objectPath } from '../ui/paths.ts'
import { concernsColumn } from './concerns.tsx'
import { CreateClusterDialog } from './create-cluster-dialog.tsx'

const kindNames = { adcm: 'ADCM', tdp: 'TDP collections', plain: 'None (plain cluster)' }

const columns: Column<ClusterSummary>[] = [
  { header: 'Name', value: ({ name }) => name },
  { header: 'Bundle', value: ({ bundle, kind }) => (bundle ? `${bundle.name} ${bundle.version}` : kindNames[kind]) },
  { header: 'State', value: ({ state }) => state, width: 120 },
  { header: 'Services', value: ({ serviceCount }) => serviceCount, width: 84, align: 'right' },
  {
    header: 'Hosts',
    value: ({ hostCount }) => hostCount,
    cell: ({ hostCount }) => hostCount.toLocaleString('en'),
    width: 72,
    align: 'right',
  },
  concernsColumn,
  { header: 'Description', value: ({ description }) => description },
]

export function ClustersPage(): ReactNode {
  const { data, error } = useApi('clusters.list', {})
  const [creating, dialog] = useDisclosure()
  const [importing, importDialog] = useDisclosure()
  const [creatingTdp, tdpDialog] = useDisclosure()
  const create = (
    <>
      <Button variant="default" onClick={importDialog.open}>
        Import an inventory
      </Button>
      <Button variant="default" onClick={tdpDialog.open}>
        New TDP cluster
      </Button>
      <Button onClick={dialog.open}>Create cluster</Button>
    </>
  )
  return (
    <Page title="Clusters" actions={data?.length ? create : null}>
      <DataTable
        label="Clusters"
        rows={data}
        error={error}
        columns={columns}
        rowKey={({ id }) => id}
        rowLink={({ id }) => objectPath({ id, type: 'cluster' })}
        empty={
          <EmptyState
            icon={IconStack2}
            title="No clusters yet"
            text="A cluster is a set of hosts and the services that a bundle deploys on them."
          >
            {create}
          </EmptyState>
        }
      />
      {creating && <CreateClusterDialog onClose={dialog.close} />}
      {creatingTdp && <CreateTdpDialog onClose={tdpDialog.close} />}
      {importing && <ImportDialog onClose={importDialog.close} />}
    </Page>
  )
}
