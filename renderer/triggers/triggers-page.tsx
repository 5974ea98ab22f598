import { Button } from '@mantine/core'
import { IconAlarm, IconPlus } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import { useState, type ReactNode } from 'react'
import type { Cause, Trigger } from '../../shared/contract/triggers.ts'
import { describeCause, formatInZone } from '../../shared/trigger-words.ts'
import { useApi } from '../ui/api.ts'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { WithDetail } from '../ui/detail-pane.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Page } from '../ui/page.tsx'
import { usePathParams } from '../ui/paths.ts'
import { FiringStatus } from './firing-status.tsx'
import { ListenerButton } from './listener-button.tsx'
import { SecretDialog, type NewSecret } from './secret-dialog.tsx'
import { TriggerDetail } from './trigger-detail.tsx'
import { TriggerDialog } from './trigger-dialog.tsx'

const NEW_CAUSES: Cause[] = [
  { kind: 'schedule', cron: '0 2 * * *', timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone },
  { kind: 'webhook', proof: 'signature' },
  { kind: 'callback' },
]

function nextOf({ enabled, cause, nextAt, path }: Trigger): string | null {
  if (!enabled) return 'Paused'
  return cause.kind === 'schedule' && nextAt ? formatInZone(nextAt, cause.timeZone) : path
}

const columns: Column<Trigger>[] = [
  { header: 'Name', value: ({ name }) => name },
  { header: 'When', value: ({ cause }) => describeCause(cause) },
  { header: 'Launches', value: ({ runs }) => runs },
  { header: 'Next, or path', value: ({ nextAt, path }) => nextAt ?? path, cell: nextOf, width: 170 },
  {
    header: 'Last time',
    value: ({ lastFiring }) => lastFiring?.outcome,
    cell: ({ lastFiring }) => lastFiring && <FiringStatus firing={lastFiring} />,
    width: 110,
  },
]

export function TriggersPage(): ReactNode {
  const { id } = usePathParams()
  const navigate = useNavigate()
  const [creating, setCreating] = useState<Cause>()
  const [secret, setSecret] = useState<NewSecret>()
  const { data: triggers, error } = useApi('triggers.list', {})
  const chosen = triggers?.find((trigger) => trigger.id === id)

  /** Going to another trigger starts the page afresh, so a new secret is shown first. */
  function show(trigger: Trigger): void {
    setSecret(undefined)
    void navigate({ to: `/triggers/${trigger.id}` })
  }

  const buttons = NEW_CAUSES.map((cause, index) => (
    <Button
      key={cause.kind}
      variant={index === 0 ? 'filled' : 'default'}
      leftSection={<IconPlus size={14} />}
      onClick={() => setCreating(cause)}
    >
      New {cause.kind}
    </Button>
  ))
  const detail = chosen && (
    <TriggerDetail
      key={chosen.id}
      trigger={chosen}
      onSecret={setSecret}
      onClose={() => void navigate({ to: '/triggers' })}
    />
  )
  return (
    <Page
      title="Triggers"
      actions={
        <>
          <ListenerButton />
          {triggers?.length ? buttons : null}
        </>
      }
    >
      <WithDetail detail={detail}>
        <DataTable
          label="Triggers"
          rows={triggers}
          error={error}
          columns={columns}
          rowKey={(trigger) => trigger.id}
          rowLink={(trigger) => `/triggers/${trigger.id}`}
          activeKey={chosen?.id}
          empty={
            <EmptyState
              icon={IconAlarm}
              title="No trigger yet"
              text="A trigger launches a template, action or workflow at set times, on a webhook, or when a new host calls back. It fires while this window is open or “windlass daemon” runs."
            >
              {buttons}
            </EmptyState>
          }
        />
      </WithDetail>
      {creating && (
        <TriggerDialog
          initial={{ cause: creating }}
          onCreated={({ trigger, secret: made }) => {
            if (made) setSecret({ trigger, secret: made })
            else show(trigger)
          }}
          onClose={() => setCreating(undefined)}
        />
      )}
      {secret && <SecretDialog {...secret} onClose={() => show(secret.trigger)} />}
    </Page>
  )
}
