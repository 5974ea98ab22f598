import { Modal } from '@mantine/core'
import type { ReactNode } from 'react'
import { counted, listed } from '../../shared/words.ts'
import { call, useApi } from '../ui/api.ts'
import { Failure, Notice } from '../ui/failure.tsx'
import { ConnectionForm } from './connection-form.tsx'

export interface HostsDialogProps {
  hostIds: number[]
  onClose: () => void
}

/** Edits how one host, or many at once, is reached. */
export function ConnectionDialog({ hostIds, onClose }: HostsDialogProps): ReactNode {
  const { data: view, error } = useApi('connections.get', { hostIds })
  const isOne = hostIds.length === 1
  const title = isOne ? 'Connection' : `Connection of ${counted(hostIds.length, 'host')}`
  if (!view) {
    return (
      <Modal opened={error !== null} title={title} onClose={onClose}>
        <Failure error={error} />
      </Modal>
    )
  }
  return (
    <ConnectionForm
      title={title}
      subject={isOne ? 'host' : 'hosts'}
      view={view}
      onSave={(changes) => call('connections.set', { hostIds, changes })}
      onClose={onClose}
    >
      <div className="muted">
        An empty field is left to the inventory, the defaults in Settings and your ~/.ssh/config.
        {!isOne && ' Only the fields that you edit are changed.'}
      </div>
      {view.originals.length > 0 && (
        <Notice
          tone="info"
          title={`A duplicate shares its original's settings, so this also changes ${listed(view.originals.map(({ name }) => name))}.`}
        />
      )}
    </ConnectionForm>
  )
}
