import { NativeSelect } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { describeDuplication } from '../../shared/contract/duplicates.ts'
import type { HostSummary } from '../../shared/contract/hosts.ts'
import { counted } from '../../shared/words.ts'
import { call, useApi } from '../ui/api.ts'
import { Notice } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import { notifyDone } from '../ui/notify.tsx'
import { idsOf, type NamedHosts, namesOf } from './confirmations.ts'

interface HostsDialogProps {
  hosts: readonly (NamedHosts[number] & Partial<Pick<HostSummary, 'cluster'>>)[]
  onClose: () => void
}

interface ClusterChoiceProps extends HostsDialogProps {
  title: string
  submitLabel: string
  explanation?: string
  onSubmit: (cluster: { id: number; name: string }) => Promise<unknown>
}

function ClusterChoiceDialog({ hosts, explanation, onSubmit, ...dialog }: ClusterChoiceProps): ReactNode {
  const clusters = useApi('clusters.list', {}).data?.filter(({ id }) => hosts.some((host) => host.cluster?.id !== id))
  const [chosenId, setChosenId] = useState<number>()
  const cluster = clusters?.find(({ id }) => id === chosenId) ?? clusters?.[0]
  return (
    <FormDialog {...dialog} disabled={!cluster} onSubmit={() => onSubmit(cluster!)}>
      <div className="mono">{namesOf(hosts)}</div>
      {clusters?.length === 0 ? (
        <Notice tone="info" title="There is no cluster to choose. Create one under Clusters first." />
      ) : (
        <NativeSelect
          label="Cluster"
          data-autofocus
          data={clusters?.map(({ id, name }) => ({ value: String(id), label: name }))}
          value={cluster?.id ?? ''}
          onChange={(event) => setChosenId(Number(event.currentTarget.value))}
        />
      )}
      {explanation && <div className="muted">{explanation}</div>}
    </FormDialog>
  )
}

export function JoinDialog(props: HostsDialogProps): ReactNode {
  return (
    <ClusterChoiceDialog
      {...props}
      title={`Put ${counted(props.hosts.length, 'host')} into a cluster`}
      submitLabel="Join"
      onSubmit={({ id }) => call('hosts.join', { clusterId: id, hostIds: idsOf(props.hosts) })}
    />
  )
}

export function DuplicateDialog(props: HostsDialogProps): ReactNode {
  async function duplicate({ id, name }: { id: number; name: string }): Promise<void> {
    const result = await call('duplicates.create', { clusterId: id, hostIds: idsOf(props.hosts) })
    notifyDone(describeDuplication(result, name))
  }
  return (
    <ClusterChoiceDialog
      {...props}
      title={`Duplicate ${counted(props.hosts.length, 'host')} into a cluster`}
      submitLabel="Duplicate"
      explanation="The hosts stay where they are. Each duplicate has its own mapping and groups, and connects as its original does."
      onSubmit={duplicate}
    />
  )
}
