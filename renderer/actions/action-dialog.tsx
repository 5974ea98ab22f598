import { Button, Checkbox } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { ActionSummary } from '../../shared/contract/actions.ts'
import { editedValues, type FlatValues } from '../../shared/form-fields.ts'
import type { MappingDelta } from '../../shared/model.ts'
import { SourceNotice } from '../bundles/source-notice.tsx'
import type { Draft } from '../clusters/mapping/draft.ts'
import { describeDelta } from '../clusters/mapping/mapping-panes.tsx'
import { ParameterForm } from '../forms/parameter-form.tsx'
import { LaunchDialog } from '../launch/launch-dialog.tsx'
import { useApi } from '../ui/api.ts'
import { Notice } from '../ui/failure.tsx'
import { MappingStep } from './mapping-step.tsx'

interface ActionDialogProps {
  objectId: number
  groupId?: number
  action: ActionSummary
  onClose: () => void
}

export function ActionDialog({ objectId, groupId, action, onClose }: ActionDialogProps): ReactNode {
  const address = { objectId, groupId, ownerId: action.owner.id, action: action.name }
  const { data, isPending } = useApi('actions.form', address)
  const form = data?.parameters.length ? data : undefined
  const [edits, setEdits] = useState<FlatValues>(new Map())
  const [verbose, setVerbose] = useState(false)
  const [blocking, setBlocking] = useState(true)
  const [draft, setDraft] = useState<Draft>(new Map())
  const [mapping, setMapping] = useState<MappingDelta>()
  if (isPending) return null
  if (action.mappingRules.length > 0 && !mapping)
    return <MappingStep {...{ address, action, draft, onClose }} onChange={setDraft} onNext={setMapping} />
  // A form that cannot be rendered fails the preview in the same way, which then shows why.
  return (
    <LaunchDialog
      title={action.displayName}
      request={{ kind: 'action', ...address, verbose, blocking, mapping, form: form && editedValues(form, edits) }}
      disclaimer={action.disclaimer}
      notice={
        <>
          <SourceNotice bundleId={action.bundleId} />
          {!blocking && (
            <Notice tone="info" title="This run locks nothing, so others may work on the same machines meanwhile." />
          )}
        </>
      }
      footer={
        <>
          <Checkbox label="Verbose log" checked={verbose} onChange={(event) => setVerbose(event.target.checked)} />
          <Checkbox
            ml="sm"
            label="Non-blocking"
            checked={!blocking}
            onChange={(event) => setBlocking(!event.target.checked)}
          />
          {mapping && (
            <Button variant="subtle" onClick={() => setMapping(undefined)}>
              Mapping: {describeDelta(mapping)}
            </Button>
          )}
        </>
      }
      form={form && ((problems) => <ParameterForm form={form} edits={edits} onChange={setEdits} problems={problems} />)}
      onClose={onClose}
    />
  )
}
