import { Switch } from '@mantine/core'
import type { ReactNode } from 'react'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import { useReservedAction } from '../actions/use-reserved-action.tsx'
import { call } from '../ui/api.ts'
import { notifyFailure } from '../ui/notify.tsx'

function noteOn({ own, shown }: NonNullable<ObjectDetail['maintenance']>): string | undefined {
  if (own === 'changing') return "The bundle's action is changing it."
  return own === shown ? undefined : 'It counts as on, because of its hosts, service or components.'
}

export function MaintenanceSwitch({ object: { id, maintenance } }: { object: ObjectDetail }): ReactNode {
  const reserved = useReservedAction()
  if (!maintenance) return null
  const mode = maintenance.own === 'on' ? 'off' : 'on'

  async function toggle(): Promise<void> {
    if (!(await reserved.open(id, `maintenance-${mode}`))) await call('maintenance.set', { objectIds: [id], mode })
  }

  return (
    <>
      <Switch
        size="xs"
        mt={3}
        aria-label="Maintenance mode"
        label={maintenance.own}
        description={noteOn(maintenance)}
        checked={maintenance.own === 'on'}
        disabled={maintenance.own === 'changing'}
        onChange={() => void toggle().catch(notifyFailure)}
      />
      {reserved.dialog}
    </>
  )
}
