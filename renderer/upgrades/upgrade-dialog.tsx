import { Button, Checkbox } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { UpgradeSummary } from '../../shared/contract/upgrades.ts'
import { editedValues, type FlatValues } from '../../shared/form-fields.ts'
import { SourceNotice } from '../bundles/source-notice.tsx'
import { ParameterForm } from '../forms/parameter-form.tsx'
import { LaunchDialog } from '../launch/launch-dialog.tsx'
import { useApi } from '../ui/api.ts'
import { EffectsStep } from './effects-step.tsx'

interface UpgradeDialogProps {
  objectId: number
  upgrade: UpgradeSummary
  onClose: () => void
}

export function UpgradeDialog({ objectId, upgrade, onClose }: UpgradeDialogProps): ReactNode {
  const { bundleId, index, displayName, disclaimer, scripted } = upgrade
  const address = { objectId, bundleId, index }
  const { data } = useApi('upgrades.form', address)
  const form = data?.parameters.length ? data : undefined
  const [reviewed, setReviewed] = useState(false)
  const [edits, setEdits] = useState<FlatValues>(new Map())
  const [verbose, setVerbose] = useState(false)
  if (!reviewed) return <EffectsStep {...{ address, upgrade, onClose }} onNext={() => setReviewed(true)} />
  return (
    <LaunchDialog
      title={displayName}
      request={{ kind: 'upgrade', ...address, verbose, form: form && editedValues(form, edits) }}
      disclaimer={disclaimer}
      notice={<SourceNotice bundleId={bundleId} />}
      footer={
        <>
          <Button variant="subtle" onClick={() => setReviewed(false)}>
            Back to the changes
          </Button>
          {scripted && (
            <Checkbox label="Verbose log" checked={verbose} onChange={(event) => setVerbose(event.target.checked)} />
          )}
        </>
      }
      form={form && ((problems) => <ParameterForm form={form} edits={edits} onChange={setEdits} problems={problems} />)}
      onClose={onClose}
    />
  )
}
