import { Button, Group, Stack } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { Trigger } from '../../shared/contract/triggers.ts'
import { describeCause, describeListener } from '../../shared/trigger-words.ts'
import { RunLink } from '../runs/resume-links.tsx'
import { call, useApi, useCommand } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { DetailPane, Facts } from '../ui/detail-pane.tsx'
import { Notice } from '../ui/failure.tsx'
import { Ago } from '../ui/time.tsx'
import { FiringStatus } from './firing-status.tsx'
import { NextTimes } from './next-times.tsx'
import type { NewSecret } from './secret-dialog.tsx'
import { TriggerDialog } from './trigger-dialog.tsx'

const FIRINGS_SHOWN = 50

function History({ triggerId }: { triggerId: number }): ReactNode {
  const { data: firings } = useApi('triggers.history', { triggerId })
  return (
    <Stack gap={6}>
      <strong>Latest history</strong>
      {firings?.length === 0 && <div className="muted">It has not fired yet.</div>}
      {firings?.slice(0, FIRINGS_SHOWN).map((firing) => (
        <div key={firing.id}>
          <Group gap="xs">
            <FiringStatus firing={firing} />
            <Ago at={firing.at} />
            {firing.runId && <RunLink runId={firing.runId} />}
          </Group>
          <div className="muted">{firing.reason}</div>
        </div>
      ))}
    </Stack>
  )
}

interface TriggerDetailProps {
  trigger: Trigger
  onSecret: (made: NewSecret) => void
  onClose: () => void
}

export function TriggerDetail({ trigger, onSecret, onClose }: TriggerDetailProps): ReactNode {
  const { id: triggerId, name, enabled, cause, path } = trigger
  const [editing, setEditing] = useState(false)
  const update = useCommand('triggers.update')
  const { data: listener } = useApi('triggers.listener', {})
  const renew = (): Promise<boolean> =>
    confirm({
      title: `Replace the secret of ${name}?`,
      text: 'Callers are refused until they have the new one.',
      confirmLabel: 'Replace secret',
      danger: true,
      onConfirm: async () => onSecret({ trigger, ...(await call('triggers.renewSecret', { triggerId })) }),
    })
  const remove = (): Promise<boolean> =>
    confirm({
      title: `Delete ${name}?`,
      text: 'Its history goes with it. The runs that it launched stay.',
      confirmLabel: `Delete ${cause.kind}`,
      danger: true,
      onConfirm: () => call('triggers.delete', { triggerId }),
    })
  const commands = {
    Edit: () => setEditing(true),
    [enabled ? 'Pause' : 'Resume']: () => update.mutate({ triggerId, enabled: !enabled }),
    ...(path && { 'New secret': renew }),
    Delete: remove,
  }
  return (
    <DetailPane title={name} width={380} onClose={onClose}>
      <Stack gap="sm">
        <Group gap="xs">
          {Object.entries(commands).map(([label, command], index) => (
            <Button key={index} variant="default" onClick={() => void command()}>
              {label}
            </Button>
          ))}
        </Group>
        <Facts
          facts={{
            When: describeCause(cause),
            Launches: trigger.runs,
            Owner: trigger.owner,
            'Post to': path && <span className="mono">{(listener?.url ?? '') + path}</span>,
          }}
        />
        {path && listener && !listener.url && <Notice tone="warning" title={describeListener(listener)} />}
        {cause.kind === 'schedule' && enabled && <NextTimes {...cause} />}
        <History triggerId={triggerId} />
      </Stack>
      {editing && <TriggerDialog initial={trigger} onClose={() => setEditing(false)} />}
    </DetailPane>
  )
}
