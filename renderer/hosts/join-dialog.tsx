import { NativeSelect } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { counted } from '../../shared/words.ts'
import { call, useApi } from '../ui/api.ts'
import { Notice } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import { idsOf, type NamedHosts, namesOf } from './confirmations.ts'

export function JoinDialog({ hosts, onClose }: { hosts: NamedHosts; onClose: () => void }): ReactNode {
  const clusters = useApi('clusters.list', {}).data
  const [chosen, setChosen] = useState<number>()
  const clusterId = chosen ?? clusters?.[0]?.id
  return (
    <FormDialog
      title={`Put ${counted(hosts.length, 'host')} into a cluster`}
      submitLabel="Join"
      disabled={clusterId === undefined}
      onSubmit={() => call('hosts.join', { clusterId: clusterId!, hostIds: idsOf(hosts) })}
      onClose={onClose}
    >
      <div className="mono">{namesOf(hosts)}</div>
      {clusters?.length === 0 ? (
        <Notice tone="info" title="There is no cluster yet. Create one under Clusters first." />
      ) : (
        <NativeSelect
          label="Cluster"
          data-autofocus
          data={clusters?.map(({ id, name }) => ({ value: String(id), label: name }))}
          value={clusterId ?? ''}
          onChange={(event) => setChosen(Number(event.currentTarget.value))}
        />
      )}
    </FormDialog>
  )
}
