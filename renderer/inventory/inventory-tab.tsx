import { Button, Group } from '@mantine/core'
import { IconListTree } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import type { GroupSummary, InventoryOverview } from '../../shared/contract/inventory.ts'
import { counted } from '../../shared/words.ts'
import { call, useApi } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { ExportDialog } from './export-dialog.tsx'
import { GroupDialog } from './group-dialog.tsx'
import { GroupHosts } from './group-hosts.tsx'
import { GroupTree } from './group-tree.tsx'
import { ImportDialog } from './import-dialog.tsx'
import classes from './inventory.module.css'
import { VariablesDialog } from './variables-dialog.tsx'
import { VaultsDialog } from './vaults-dialog.tsx'

type Dialog = 'import' | 'export' | 'vaults' | 'new-group' | 'members' | 'variables'

function confirmDeletion(clusterId: number, { name, variableCount }: GroupSummary): Promise<boolean> {
  return confirm({
    title: `Delete the group ${name} and its ${counted(variableCount, 'variable')}?`,
    text: 'Its hosts and child groups stay in the cluster.',
    confirmLabel: 'Delete',
    danger: true,
    onConfirm: () => call('inventory.deleteGroup', { clusterId, name }),
  })
}

export function InventoryTab({ clusterId }: { clusterId: number }): ReactNode {
  const overview = useApi('inventory.get', { clusterId })
  return <Loaded query={overview}>{(loaded) => <Browser key={clusterId} clusterId={clusterId} {...loaded} />}</Loaded>
}

function Browser({ clusterId, groups, sources, revision }: InventoryOverview & { clusterId: number }): ReactNode {
  const [chosen, setChosen] = useState('all')
  const [dialog, setDialog] = useState<Dialog>()
  const group = groups.find(({ name }) => name === chosen) ?? groups[0]!
  const builtIn = groups.indexOf(group) < 2
  const shared = { clusterId, onClose: () => setDialog(undefined) }
  const opener = (opens: Dialog, label: string): ReactNode => (
    <Button variant="default" onClick={() => setDialog(opens)}>
      {label}
    </Button>
  )
  const importButton = <Button onClick={() => setDialog('import')}>Import an inventory</Button>

  return (
    <>
      {revision === 0 && group.hostCount === 0 ? (
        <EmptyState
          icon={IconListTree}
          title="No inventory yet"
          text="Bring in the hosts, groups and variables of your Ansible inventory."
        >
          {importButton}
          {opener('new-group', 'Add a group')}
        </EmptyState>
      ) : (
        <>
          <div className="toolbar">
            <span className="muted truncate" title={sources.join('\n')}>
              {sources.length > 0 ? `Imported from ${sources.join(', ')}` : 'Made by hand'}
            </span>
            <Group gap="xs" ml="auto" wrap="nowrap" flex="none">
              {opener('new-group', 'Add a group')}
              {opener('vaults', 'Vault passwords')}
              {opener('export', 'Export')}
              {importButton}
            </Group>
          </div>
          <div className={classes.columns}>
            <div className={classes.groups}>
              <GroupTree groups={groups} chosen={group.name} onChoose={setChosen} />
            </div>
            <section className="fill" aria-label={`Group ${group.name}`}>
              <div className="toolbar">
                <strong className="mono truncate">{group.name}</strong>
                <span className="muted truncate">{counted(group.variableCount, 'variable')}</span>
                <Group gap="xs" ml="auto" wrap="nowrap" flex="none">
                  {opener('variables', 'Edit group variables')}
                  {!builtIn && opener('members', 'Edit members')}
                  {!builtIn && (
                    <Button variant="default" onClick={() => void confirmDeletion(clusterId, group)}>
                      Delete group
                    </Button>
                  )}
                </Group>
              </div>
              <GroupHosts clusterId={clusterId} group={group.name} />
            </section>
          </div>
        </>
      )}
      {dialog === 'import' && <ImportDialog cluster={{ id: clusterId, sources }} onClose={shared.onClose} />}
      {dialog === 'export' && <ExportDialog {...shared} />}
      {dialog === 'vaults' && <VaultsDialog {...shared} />}
      {dialog === 'new-group' && <GroupDialog {...shared} groups={groups} />}
      {dialog === 'members' && <GroupDialog {...shared} groups={groups} group={group} />}
      {dialog === 'variables' && <VariablesDialog {...shared} owner={{ type: 'group', name: group.name }} />}
    </>
  )
}
