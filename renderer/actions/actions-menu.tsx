import { Button, Menu } from '@mantine/core'
import { IconChevronDown, IconPlayerPlay } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import { useState, type ReactNode } from 'react'
import type { ActionSummary } from '../../shared/contract/actions.ts'
import { useApi } from '../ui/api.ts'
import { objectPath, runPath } from '../ui/paths.ts'
import { ActionDialog } from './action-dialog.tsx'

function remedyOf({ reason, concern, cause }: ActionSummary['obstacles'][number]): [reason: string, path: string][] {
  if (cause) return [[reason, objectPath(cause)]]
  if (!concern) return []
  return [[reason, concern.runId ? runPath(concern.runId) : objectPath(concern.remedy.object, concern.remedy.tab)]]
}

function Obstacles({ actions }: { actions: ActionSummary[] }): ReactNode {
  const navigate = useNavigate()
  const remedies = new Map(actions.flatMap(({ obstacles }) => obstacles.flatMap(remedyOf)))
  if (remedies.size === 0) return null
  return (
    <>
      <Menu.Divider />
      <Menu.Label>Settle this first</Menu.Label>
      {[...remedies].slice(0, 6).map(([reason, to]) => (
        <Menu.Item key={reason} c="var(--accent)" onClick={() => void navigate({ to })}>
          {reason}
        </Menu.Item>
      ))}
    </>
  )
}

/** The actions that an object or its action host group offers. One that is blocked says why, and links to the remedy. */
export function ActionsMenu({ objectId, groupId }: { objectId: number; groupId?: number }): ReactNode {
  const { data: actions } = useApi('actions.list', { objectId, groupId })
  const [chosen, setChosen] = useState<ActionSummary>()
  return (
    <>
      {actions && actions.length > 0 && (
        <Menu position="bottom-end" width={320}>
          <Menu.Target>
            <Button leftSection={<IconPlayerPlay size={14} />} rightSection={<IconChevronDown size={14} />}>
              {groupId === undefined ? 'Run action' : 'Run on this group'}
            </Button>
          </Menu.Target>
          <Menu.Dropdown mah="70vh" style={{ overflowY: 'auto' }}>
            {actions.map((action) => (
              <Menu.Item
                key={`${action.owner.id} ${action.name}`}
                disabled={action.obstacles.length > 0}
                onClick={() => setChosen(action)}
              >
                {action.displayName}
                {action.owner.id !== objectId && <span className="muted"> · {action.owner.name}</span>}
                <div className="muted">
                  {action.obstacles.find(({ concern }) => !concern)?.reason ?? action.description}
                </div>
              </Menu.Item>
            ))}
            <Obstacles actions={actions} />
          </Menu.Dropdown>
        </Menu>
      )}
      {chosen && (
        <ActionDialog objectId={objectId} groupId={groupId} action={chosen} onClose={() => setChosen(undefined)} />
      )}
    </>
  )
}
