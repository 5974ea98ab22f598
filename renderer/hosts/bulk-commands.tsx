import { Button, Menu } from '@mantine/core'
import { IconChevronDown } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import type { HostSummary } from '../../shared/contract/hosts.ts'
import { counted } from '../../shared/words.ts'
import { ConnectionDialog } from '../connections/connection-dialog.tsx'
import { TestConnectionDialog } from '../connections/test-connection-dialog.tsx'
import { RebootDialog } from '../reboot/reboot-dialog.tsx'
import { useCommand } from '../ui/api.ts'
import { CommandButton } from './ad-hoc-buttons.tsx'
import { FactsDialog } from './ad-hoc-dialogs.tsx'
import { DuplicateDialog, JoinDialog } from './cluster-choice-dialog.tsx'
import { confirmDeleteHosts, confirmLeave, confirmRemoveDuplicates, idsOf } from './confirmations.ts'

/** Each command of the menu is offered when it suits some of the hosts, and acts on those. */
export function BulkCommands({ hosts }: { hosts: HostSummary[] }): ReactNode {
  const [dialog, setDialog] = useState<'join' | 'duplicate' | 'connection' | 'test' | 'reboot' | 'facts'>()
  const close = (): void => setDialog(undefined)
  const setEnabled = useCommand('hosts.setEnabled')
  const { free = [], member = [] } = Object.groupBy(hosts, ({ cluster }) => (cluster ? 'member' : 'free'))
  const { on = [], off = [] } = Object.groupBy(hosts, ({ enabled }) => (enabled ? 'on' : 'off'))
  const setMaintenance = useCommand('maintenance.set')
  const maintenanceItem = (label: string, mode: 'on' | 'off'): ReactNode => {
    const suited = hosts.filter(({ maintenance }) => maintenance === (mode === 'on' ? 'off' : 'on'))
    return item(label, suited, () => setMaintenance.mutate({ objectIds: idsOf(suited), mode }))
  }
  const duplicates = member.filter(({ originalId }) => originalId !== null)
  const item = (label: string, suited: HostSummary[], onClick: () => unknown): ReactNode =>
    suited.length > 0 && (
      <Menu.Item onClick={onClick} rightSection={<span className="muted">{counted(suited.length, 'host')}</span>}>
        {label}
      </Menu.Item>
    )
  return (
    <>
      <CommandButton hostIds={idsOf(hosts)} />
      <Menu width={280}>
        <Menu.Target>
          <Button variant="default" rightSection={<IconChevronDown size={14} aria-hidden />}>
            With selected
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {item('Edit connection…', hosts, () => setDialog('connection'))}
          {item('Test connection…', hosts, () => setDialog('test'))}
          {item('Reboot…', on, () => setDialog('reboot'))}
          {item('Gather facts…', on, () => setDialog('facts'))}
          <Menu.Divider />
          {item('Enable', off, () => setEnabled.mutate({ hostIds: idsOf(off), enabled: true }))}
          {item('Disable', on, () => setEnabled.mutate({ hostIds: idsOf(on), enabled: false }))}
          {maintenanceItem('Start maintenance', 'on')}
          {maintenanceItem('End maintenance', 'off')}
          {item('Join a cluster…', free, () => setDialog('join'))}
          {item('Duplicate into a cluster…', hosts, () => setDialog('duplicate'))}
          {item('Remove duplicates…', duplicates, () => confirmRemoveDuplicates(duplicates))}
          {item('Leave the cluster…', member, () => confirmLeave(member))}
          {item('Delete…', free, () => confirmDeleteHosts(free))}
        </Menu.Dropdown>
      </Menu>
      {dialog === 'facts' && <FactsDialog hostIds={idsOf(on)} onClose={close} />}
      {dialog === 'join' && <JoinDialog hosts={free} onClose={close} />}
      {dialog === 'duplicate' && <DuplicateDialog hosts={hosts} onClose={close} />}
      {dialog === 'connection' && <ConnectionDialog hostIds={idsOf(hosts)} onClose={close} />}
      {dialog === 'reboot' && (
        <RebootDialog hosts={on.map((host) => ({ ...host, clusterId: host.cluster?.id ?? null }))} onClose={close} />
      )}
      {dialog === 'test' && <TestConnectionDialog hostIds={idsOf(hosts)} onClose={close} />}
    </>
  )
}
