import { Button } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import type { ReactNode } from 'react'
import type { HostSummary } from '../../shared/contract/hosts.ts'
import { useCommand } from '../ui/api.ts'
import { confirmDeleteHosts, confirmLeave } from './confirmations.ts'
import { JoinDialog } from './join-dialog.tsx'

/** Each command is offered when it suits some of the hosts, and acts on those. */
export function BulkCommands({ hosts }: { hosts: HostSummary[] }): ReactNode {
  const [joining, joinDialog] = useDisclosure()
  const setEnabled = useCommand('hosts.setEnabled')
  const { free = [], member = [] } = Object.groupBy(hosts, ({ cluster }) => (cluster ? 'member' : 'free'))
  const { on = [], off = [] } = Object.groupBy(hosts, ({ enabled }) => (enabled ? 'on' : 'off'))
  const button = (label: string, suited: HostSummary[], onClick: () => unknown): ReactNode =>
    suited.length > 0 && (
      <Button variant="default" onClick={onClick}>
        {label}
      </Button>
    )
  return (
    <>
      {button('Enable', off, () => setEnabled.mutate({ hostIds: off.map(({ id }) => id), enabled: true }))}
      {button('Disable', on, () => setEnabled.mutate({ hostIds: on.map(({ id }) => id), enabled: false }))}
      {button('Join…', free, joinDialog.open)}
      {button('Leave…', member, () => confirmLeave(member))}
      {button('Delete…', free, () => confirmDeleteHosts(free))}
      {joining && <JoinDialog hosts={free} onClose={joinDialog.close} />}
    </>
  )
}
