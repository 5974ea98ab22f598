import { Badge, Checkbox, Stack } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { UpgradeSummary } from '../../shared/contract/upgrades.ts'
import { describeFate, describePart, type UpgradeAddress, type UpgradeEffect } from '../../shared/upgrades.ts'
import { counted } from '../../shared/words.ts'
import { useApi } from '../ui/api.ts'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { Notice } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'

function Outcome({ effect }: { effect: UpgradeEffect }): ReactNode {
  if (effect.fate === 'kept') return <span className="muted">{describeFate(effect)}</span>
  return <Badge color={effect.lost || effect.fate === 'invalid' ? 'red' : undefined}>{describeFate(effect)}</Badge>
}

const columns: Column<UpgradeEffect & { key: number }>[] = [
  { header: 'Outcome', value: describeFate, cell: (effect) => <Outcome effect={effect} />, width: 112 },
  { header: 'Object', value: ({ subject }) => subject, width: '3fr' },
  { header: 'Part', value: describePart, mono: true, width: '2fr' },
  { header: 'Before', value: ({ before }) => before, mono: true, width: '2fr' },
  { header: 'After', value: ({ after }) => after, mono: true, width: '2fr' },
  { header: 'Note', value: ({ message }) => message, width: '5fr' },
]

interface EffectsStepProps {
  address: UpgradeAddress
  upgrade: UpgradeSummary
  onNext: () => void
  onClose: () => void
}

/** What the upgrade does to the console's records. Losses have to be accepted before the plan is shown. */
export function EffectsStep({ address, upgrade, onNext, onClose }: EffectsStepProps): ReactNode {
  const { data, error } = useApi('upgrades.preview', address)
  const [accepted, setAccepted] = useState(false)
  const losses = data?.effects.filter(({ lost }) => lost).length ?? 0
  return (
    <FormDialog
      title={`What changes in version ${upgrade.version}`}
      size={1180}
      submitLabel="Next"
      disabled={!data || upgrade.obstacles.length > 0 || (losses > 0 && !accepted)}
      footer={
        losses > 0 && (
          <Checkbox
            label={`I accept losing the ${counted(losses, 'setting')} marked Lost`}
            checked={accepted}
            onChange={(event) => setAccepted(event.target.checked)}
          />
        )
      }
      continues
      onSubmit={async () => onNext()}
      onClose={onClose}
    >
      <Stack gap="xs">
        {upgrade.obstacles.map((reason) => (
          <Notice key={reason} tone="warning" title={`Blocked. ${reason}`} />
        ))}
        {data?.issues.map((issue) => (
          <Notice key={issue} tone="info" title={`To put right afterwards: ${issue}`} />
        ))}
        <DataTable
          label="Changes"
          rows={data?.effects.map((effect, key) => ({ ...effect, key }))}
          error={error}
          columns={columns}
          rowKey={({ key }) => key}
          height={420}
          empty={null}
        />
      </Stack>
    </FormDialog>
  )
}
