import { ActionIcon, Menu, TextInput } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconDots } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import { counted } from '../../shared/words.ts'
import { useReservedAction } from '../actions/use-reserved-action.tsx'
import { confirmDeleteHosts, confirmLeave } from '../hosts/confirmations.ts'
import { JoinDialog } from '../hosts/cluster-choice-dialog.tsx'
import { RebootDialog } from '../reboot/reboot-dialog.tsx'
import { call, useCommand } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import { notifyFailure } from '../ui/notify.tsx'
import { objectPath } from '../ui/paths.ts'
import { confirmRemoveServices } from './services-tab.tsx'

async function confirmDeleteCluster({ id: clusterId, name, prototype }: ObjectDetail): Promise<boolean> {
  const { serviceCount = 0, hostCount = 0 } = (await call('clusters.list', {})).find(({ id }) => id === clusterId) ?? {}
  const contents = `This deletes ${counted(serviceCount, 'service')}, the mapping, and all configuration with its history. `
  return confirm({
    title: `Delete the cluster ${name}?`,
    text: `${prototype ? contents : ''}It leaves ${counted(hostCount, 'host')} in no cluster, and uninstalls nothing.`,
    confirmLabel: 'Delete cluster',
    danger: true,
    onConfirm: () => call('clusters.delete', { clusterId }),
  })
}

function confirmDeleteProvider({ id: providerId, name }: ObjectDetail): Promise<boolean> {
  return confirm({
    title: `Delete the provider ${name}?`,
    text: 'This deletes its configuration with the history. Its hosts must be deleted first.',
    confirmLabel: 'Delete provider',
    danger: true,
    onConfirm: () => call('providers.delete', { providerId }),
  })
}

/** What can be done to an object by hand, as opposed to its bundle's actions. */
export function ObjectMenu({ object }: { object: ObjectDetail }): ReactNode {
  const { id, type, name, clusterId, enabled, prototype } = object
  const navigate = useNavigate()
  const [editing, editDialog] = useDisclosure()
  const [joining, joinDialog] = useDisclosure()
  const [rebooting, rebootDialog] = useDisclosure()
  const setEnabled = useCommand('hosts.setEnabled')
  const reserved = useReservedAction()
  if (type === 'component') return null

  const removeService = async (): Promise<boolean> =>
    !(await reserved.open(id, 'delete')) && confirmRemoveServices(clusterId!, [prototype!])
  const removal = (label: string, ask: () => Promise<boolean>, to: string): ReactNode => (
    <Menu.Item
      color="red"
      onClick={() => void ask().then((gone) => (gone ? navigate({ to }) : undefined), notifyFailure)}
    >
      {label}
    </Menu.Item>
  )
  return (
    <>
      <Menu>
        <Menu.Target>
          <ActionIcon aria-label={`More for ${name}`}>
            <IconDots size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {type !== 'service' && <Menu.Item onClick={editDialog.open}>Rename or describe…</Menu.Item>}
          {type === 'cluster' && removal('Delete cluster…', () => confirmDeleteCluster(object), '/clusters')}
          {type === 'provider' && removal('Delete provider…', () => confirmDeleteProvider(object), '/providers')}
          {type === 'service' &&
            removal('Remove service…', removeService, objectPath({ id: clusterId!, type: 'cluster' }, 'services'))}
          {type === 'host' && (
            <>
              {enabled && <Menu.Item onClick={rebootDialog.open}>Reboot…</Menu.Item>}
              <Menu.Item onClick={() => setEnabled.mutate({ hostIds: [id], enabled: !enabled })}>
                {enabled ? 'Disable' : 'Enable'}
              </Menu.Item>
              {clusterId === null ? (
                <>
                  <Menu.Item onClick={joinDialog.open}>Join a cluster…</Menu.Item>
                  {removal('Delete host…', () => confirmDeleteHosts([object]), '/hosts')}
                </>
              ) : (
                <Menu.Item onClick={() => void confirmLeave([object])}>Leave the cluster…</Menu.Item>
              )}
            </>
          )}
        </Menu.Dropdown>
      </Menu>
      {reserved.dialog}
      {editing && <EditDialog object={object} onClose={editDialog.close} />}
      {rebooting && <RebootDialog hosts={[object]} onClose={rebootDialog.close} />}
      {joining && <JoinDialog hosts={[object]} onClose={joinDialog.close} />}
    </>
  )
}

function EditDialog({ object, onClose }: { object: ObjectDetail; onClose: () => void }): ReactNode {
  // Only edited fields are sent, so that the other keeps a change made meanwhile.
  const [changes, setChanges] = useState<{ name?: string; description?: string }>({})
  const { name, description } = { ...object, ...changes }
  const isHost = object.type === 'host'
  const save = (): Promise<unknown> =>
    isHost
      ? call('hosts.update', { hostId: object.id, ...changes })
      : object.type === 'provider'
        ? call('providers.update', { providerId: object.id, ...changes })
        : call('clusters.update', { clusterId: object.id, ...changes })
  return (
    <FormDialog title={`Edit ${object.name}`} submitLabel="Save" onSubmit={save} onClose={onClose}>
      <TextInput
        label="Name"
        description={isHost && 'SSH connects to this name, unless the connection settings give an address.'}
        data-autofocus
        value={name}
        onChange={(event) => setChanges({ ...changes, name: event.currentTarget.value })}
      />
      <TextInput
        label="Description"
        value={description}
        onChange={(event) => setChanges({ ...changes, description: event.currentTarget.value })}
      />
    </FormDialog>
  )
}
