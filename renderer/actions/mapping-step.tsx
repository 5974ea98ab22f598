import type { ReactNode } from 'react'
import type { ActionSummary } from '../../shared/contract/actions.ts'
import type { Output } from '../../shared/contract/index.ts'
import type { ActionAddress } from '../../shared/launch.ts'
import type { MappingDelta } from '../../shared/model.ts'
import type { Draft } from '../clusters/mapping/draft.ts'
import { BrokenRules, describeDelta, MappingPanes, useDraftedMapping } from '../clusters/mapping/mapping-panes.tsx'
import { useApi } from '../ui/api.ts'
import { Failure, Notice } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import classes from './mapping-step.module.css'

interface MappingStepProps {
  address: ActionAddress
  action: ActionSummary
  draft: Draft
  onChange: (draft: Draft) => void
  onNext: (delta: MappingDelta) => void
  onClose: () => void
}

const NOTHING_YET: Output<'mapping.get'> = { components: [], hosts: [] }

/** The first step of launching an action that has `hc_acl`. */
export function MappingStep({ address, action, draft, onChange, onNext, onClose }: MappingStepProps): ReactNode {
  const stored = useApi('mapping.get', { clusterId: action.owner.clusterId ?? action.owner.id })
  const mapping = useDraftedMapping(stored.data ?? NOTHING_YET, draft)
  const check = useApi('actions.checkMapping', { ...address, mapping: mapping.delta }, { keepPrevious: true })
  const violations = check.data ?? []
  const allowed = Map.groupBy(action.mappingRules, ({ service, component }) => `${service}.${component}`)
  const editable = mapping.components.filter(({ key }) => allowed.has(key))
  const permissions = [...allowed].map(([key, rules]) => `${rules.map((rule) => rule.action).join(' or ')} ${key}`)
  if (stored.isPending) return null
  return (
    <FormDialog
      title={`${action.displayName}: mapping`}
      size={1000}
      submitLabel="Next"
      continues
      disabled={!check.data || check.isPlaceholderData || violations.length > 0}
      footer={<span role="status">{describeDelta(mapping.delta)}</span>}
      onSubmit={async () => onNext(mapping.delta)}
      onClose={onClose}
    >
      <span className="muted">
        This action may {permissions.join(', ')}. The mapping stays as it is until the run commits the change.
      </span>
      {editable.length > 0 && mapping.hosts.length > 0 ? (
        <div className={classes.panes}>
          <MappingPanes mapping={mapping} editable={editable} violations={violations} onChange={onChange} />
        </div>
      ) : (
        <Notice tone="info" title="There is nothing to map. Add hosts and these components' services to the cluster." />
      )}
      <BrokenRules violations={violations} goal="the action can run" />
      <Failure error={stored.error ?? check.error} />
    </FormDialog>
  )
}
