import { Button, Checkbox, Group, SegmentedControl } from '@mantine/core'
import type { ReactNode } from 'react'
import type { Step } from '../../shared/plan.ts'
import { counted } from '../../shared/words.ts'
import { FilterInput } from '../ui/filter-input.tsx'
import classes from './graph.module.css'
import type { Simplification } from './outline.ts'

export interface Display extends Simplification {
  view: string
  search: string
  showCriticalPath: boolean
}

/** The folds that are worth closing. */
export function foldsOf(steps: readonly Step[]): Set<string> {
  const groups = [...Map.groupBy(steps, (step) => step.fold)]
  return new Set(
    groups.flatMap(([fold, members]) => (fold !== null && members.length > 1 && groups.length > 1 ? [fold] : [])),
  )
}

interface PlanToolbarProps {
  steps: readonly Step[]
  matchCount: number
  branches: boolean
  live: boolean
  display: Display
  onChange: (change: Partial<Display>) => void
  onNextMatch: () => void
}

export function PlanToolbar({
  steps,
  matchCount,
  branches,
  live,
  display,
  onChange,
  onNextMatch,
}: PlanToolbarProps): ReactNode {
  const { view, search, closedFolds, hideNoops, showCriticalPath } = display
  const folds = view === 'Graph' ? foldsOf(steps) : new Set<string>()
  return (
    <div className={`toolbar ${classes.toolbar}`}>
      <SegmentedControl
        aria-label="View"
        data={['Graph', 'List', ...(live ? ['Timeline'] : [])]}
        value={view}
        onChange={(next) => onChange({ view: next })}
      />
      <FilterInput
        label="Find a step or host"
        width={200}
        value={search}
        onChange={(next) => onChange({ search: next })}
        onEnter={onNextMatch}
      />
      <span className="muted truncate">
        {search && `${matchCount} of `}
        {counted(steps.length, 'step')}
      </span>
      <Group gap="sm" ml="auto" wrap="nowrap" flex="none">
        {steps.some((step) => step.type === 'noop') && (
          <Checkbox label="Hide noops" checked={hideNoops} onChange={() => onChange({ hideNoops: !hideNoops })} />
        )}
        {branches && (
          <Checkbox
            label="Critical path"
            checked={showCriticalPath}
            onChange={() => onChange({ showCriticalPath: !showCriticalPath })}
          />
        )}
        {folds.size > 0 && (
          <Button.Group>
            <Button
              variant="default"
              px="xs"
              onClick={() => onChange({ closedFolds: folds })}
              disabled={folds.isSubsetOf(closedFolds)}
            >
              Fold all
            </Button>
            <Button
              variant="default"
              px="xs"
              onClick={() => onChange({ closedFolds: new Set() })}
              disabled={folds.isDisjointFrom(closedFolds)}
            >
              Unfold all
            </Button>
          </Button.Group>
        )}
      </Group>
    </div>
  )
}
