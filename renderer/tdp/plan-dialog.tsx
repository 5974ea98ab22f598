import { Button, Checkbox, SegmentedControl, Stack } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import type { Selection } from '../../shared/tdp.ts'
import type { GivenVaultPasswords } from '../../shared/vault.ts'
import { SourceNotice } from '../bundles/source-notice.tsx'
import { LaunchVaultFields } from '../inventory/vault-fields.tsx'
import { LaunchDialog } from '../launch/launch-dialog.tsx'
import { call, useApi } from '../ui/api.ts'
import { notifyFailure } from '../ui/notify.tsx'
import { SelectionForm } from './selection-form.tsx'

const labels: Record<Selection['type'], string> = {
  dag: 'Graph',
  ops: 'Operations',
  reconfigure: 'Changes',
  resume: 'Resume',
  text: 'Text',
}

const blanks: Record<Selection['type'], Selection> = {
  dag: { type: 'dag' },
  ops: { type: 'ops', operations: [] },
  reconfigure: { type: 'reconfigure' },
  resume: { type: 'resume' },
  text: { type: 'text', text: '' },
}

interface PlanDialogProps {
  clusterId: number
  /** What the dialog opens with. */
  selection: Selection
  onClose: () => void
  /** Below the form, while the plan is of the kind that it opened with. */
  children?: ReactNode
}

export function PlanDialog({ clusterId, selection: opening, onClose, children }: PlanDialogProps): ReactNode {
  const overview = useApi('tdp.get', { clusterId }).data
  const [type, setType] = useState(opening.type)
  const [drafts, setDrafts] = useState({ ...blanks, [opening.type]: opening })
  const [serial, setSerial] = useState(false)
  const [restartTogether, setRestartTogether] = useState(false)
  const [vaultPasswords, setVaultPasswords] = useState<GivenVaultPasswords>({})
  const selection = drafts[type]
  const asWritten = type === 'ops' || type === 'text'

  function select(next: Selection): void {
    setDrafts({ ...drafts, [next.type]: next })
    setType(next.type)
  }
  const toText = useMutation({
    mutationFn: () => call('tdp.rows', { clusterId, selection }),
    onSuccess: ({ text }) => select({ type: 'text', text }),
    onError: notifyFailure,
  })

  if (!overview) return null
  return (
    <LaunchDialog
      title={`Run on ${overview.graph.title}`}
      request={{ kind: 'operations', clusterId, selection, serial, restartTogether, vaultPasswords }}
      notice={overview.collections.map(({ bundleId }) => (
        <SourceNotice key={bundleId} bundleId={bundleId} />
      ))}
      footer={
        <>
          <Checkbox
            label="One process at a time"
            checked={serial || asWritten}
            disabled={asWritten}
            onChange={(event) => setSerial(event.currentTarget.checked)}
          />
          <Checkbox
            label="Restart host by host"
            checked={!restartTogether}
            onChange={(event) => setRestartTogether(!event.currentTarget.checked)}
          />
          {type !== 'text' && (
            <Button variant="subtle" loading={toText.isPending} onClick={() => toText.mutate()}>
              Edit as text
            </Button>
          )}
        </>
      }
      form={(problems) => (
        <Stack gap="sm" className="fill">
          <SegmentedControl
            aria-label="Kind of plan"
            flex="none"
            data={Object.entries(labels).map(([value, label]) => ({ value, label }))}
            value={type}
            onChange={(next) => setType(next as Selection['type'])}
          />
          <SelectionForm overview={overview} selection={selection} onChange={select} />
          {type === opening.type && children}
          <LaunchVaultFields
            clusterId={clusterId}
            value={vaultPasswords}
            onChange={setVaultPasswords}
            problems={problems}
          />
        </Stack>
      )}
      onClose={onClose}
    />
  )
}
