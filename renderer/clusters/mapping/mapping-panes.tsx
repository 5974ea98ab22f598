import { type ReactNode, useMemo, useState } from 'react'
import type { Output } from '../../../shared/contract/index.ts'
import type { MappableHost, Violation } from '../../../shared/contract/mapping.ts'
import type { MappingDelta } from '../../../shared/model.ts'
import { counted } from '../../../shared/words.ts'
import { Notice } from '../../ui/failure.tsx'
import { ComponentList } from './component-list.tsx'
import { choose, deltaOf, type Draft, drafted, type DraftedComponent } from './draft.ts'
import { HostPicker } from './host-picker.tsx'
import classes from './mapping.module.css'

export interface DraftedMapping {
  hosts: readonly MappableHost[]
  draft: Draft
  components: DraftedComponent[]
  delta: MappingDelta
}

export function useDraftedMapping(mapping: Output<'mapping.get'>, draft: Draft): DraftedMapping {
  return useMemo(() => {
    const components = drafted(mapping.components, new Set(mapping.hosts.map(({ id }) => id)), draft)
    return { hosts: mapping.hosts, draft, components, delta: deltaOf(components) }
  }, [mapping, draft])
}

export function describeDelta({ add, remove }: MappingDelta): string {
  return `${counted(add.length, 'placement')} to add, ${remove.length.toLocaleString('en')} to remove`
}

interface MappingPanesProps {
  mapping: DraftedMapping
  /** The components that can be chosen: at least one. */
  editable: readonly DraftedComponent[]
  violations: readonly Violation[]
  onChange: (draft: Draft) => void
}

/** Components on the left, and on the right the hosts of the chosen one. */
export function MappingPanes({ mapping, editable, violations, onChange }: MappingPanesProps): ReactNode {
  const [currentId, setCurrentId] = useState<number>()
  const current = editable.find(({ id }) => id === currentId) ?? editable[0]!
  return (
    <>
      <ComponentList components={editable} violations={violations} currentId={current.id} onChoose={setCurrentId} />
      <HostPicker
        hosts={mapping.hosts}
        components={mapping.components}
        current={current}
        onChoose={(hostIds, mapped) => onChange(choose(mapping.draft, current, hostIds, mapped))}
      />
    </>
  )
}

export function BrokenRules({ violations, goal }: { violations: readonly Violation[]; goal: string }): ReactNode {
  if (violations.length === 0) return null
  return (
    <Notice tone="warning" title={`${counted(violations.length, 'rule')} to meet before ${goal}`}>
      <ul className={classes.violations} tabIndex={0} aria-label="Broken rules">
        {violations.map(({ message }, index) => (
          <li key={index}>{message}</li>
        ))}
      </ul>
    </Notice>
  )
}
