import { Button } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconBox } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import type { MemberSummary, ServiceSummary } from '../../shared/contract/services.ts'
import { listed } from '../../shared/words.ts'
import { useReservedAction } from '../actions/use-reserved-action.tsx'
import { call, useApi } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { notifyFailure } from '../ui/notify.tsx'
import { objectPath } from '../ui/paths.ts'
import { AddServicesDialog } from './add-services-dialog.tsx'
import { concernsColumn } from './concerns.tsx'

const memberColumns: Column<MemberSummary>[] = [
  { header: 'Name', value: ({ displayName }) => displayName },
  { header: 'Inventory group', value: ({ key }) => key, mono: true },
  { header: 'Version', value: ({ version }) => version, width: 96 },
  { header: 'State', value: ({ state }) => state, width: 112 },
  { header: 'Hosts', value: ({ hostCount }) => hostCount, width: 72, align: 'right' },
  concernsColumn,
]

const serviceColumns: Column<ServiceSummary>[] = [
  ...memberColumns,
  { header: 'Components', value: ({ components }) => components.map(({ displayName }) => displayName).join(', ') },
]

export function confirmRemoveServices(
  clusterId: number,
  services: Pick<MemberSummary, 'key' | 'displayName'>[],
): Promise<boolean> {
  return confirm({
    title: `Remove ${listed(services.map(({ displayName }) => displayName))}?`,
    text: 'A service takes its components, its configuration and the history of both with it.',
    confirmLabel: 'Remove',
    danger: true,
    onConfirm: () => call('services.remove', { clusterId, names: services.map(({ key }) => key) }),
  })
}

export function ServicesTab({ object: { id: clusterId, prototype } }: { object: ObjectDetail }): ReactNode {
  const { data, error } = useApi('services.list', { clusterId })
  const [adding, dialog] = useDisclosure()
  const add = <Button onClick={dialog.open}>Add services</Button>
  const reserved = useReservedAction()

  async function remove(services: ServiceSummary[]): Promise<void> {
    const byAction = services.length === 1 && (await reserved.open(services[0]!.id, 'delete'))
    if (!byAction) await confirmRemoveServices(clusterId, services)
  }

  return (
    <>
      {reserved.dialog}
      <DataTable
        label="Services"
        rows={data}
        error={error}
        columns={serviceColumns}
        rowKey={({ id }) => id}
        rowLink={({ id }) => objectPath({ id, type: 'service' })}
        toolbar={data?.length ? add : undefined}
        bulkActions={(services) => (
          <Button variant="default" onClick={() => void remove(services).catch(notifyFailure)}>
            Remove…
          </Button>
        )}
        empty={
          <EmptyState
            icon={IconBox}
            title="No services yet"
            text="Choose which of the bundle's services this cluster runs."
          >
            {add}
          </EmptyState>
        }
      />
      {adding && <AddServicesDialog clusterId={clusterId} bundleId={prototype!.bundleId} onClose={dialog.close} />}
    </>
  )
}

export function ComponentsTab({ object }: { object: ObjectDetail }): ReactNode {
  const { data, error } = useApi('services.list', { clusterId: object.clusterId! })
  return (
    <DataTable
      label="Components"
      rows={data?.find(({ id }) => id === object.id)?.components}
      error={error}
      columns={memberColumns}
      rowKey={({ id }) => id}
      rowLink={({ id }) => objectPath({ id, type: 'component' })}
      empty={<EmptyState icon={IconBox} title="No components" text="The bundle defines none for this service." />}
    />
  )
}
