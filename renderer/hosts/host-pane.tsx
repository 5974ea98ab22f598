import { Button } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import type { HostSummary } from '../../shared/contract/hosts.ts'
import { ConcernList } from '../clusters/concerns.tsx'
import { ObjectMenu } from '../clusters/object-menu.tsx'
import { ObjectFacts } from '../clusters/overview.tsx'
import { ConnectionPanel } from '../connections/connection-panel.tsx'
import { useApi } from '../ui/api.ts'
import { DetailPane } from '../ui/detail-pane.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { objectPath } from '../ui/paths.ts'
import { MachineRecords } from './machine-records.tsx'

export function HostPane({ host: { id, name }, onClose }: { host: HostSummary; onClose: () => void }): ReactNode {
  const detail = useApi('objects.get', { objectId: id })
  const actions = (
    <>
      <Button variant="default" component={Link} to={objectPath({ id, type: 'host' })}>
        Open
      </Button>
      {detail.data && <ObjectMenu object={detail.data} />}
    </>
  )
  return (
    <DetailPane title={name} onClose={onClose} actions={actions} width={380}>
      <Loaded query={detail}>
        {(object) => (
          <>
            <ObjectFacts object={object} />
            {object.concerns.length > 0 && <ConcernList concerns={object.concerns} objectId={id} />}
            <MachineRecords hostId={id} />
            <ConnectionPanel hostId={id} />
          </>
        )}
      </Loaded>
    </DetailPane>
  )
}
