import { Button, Group, Menu, Portal } from '@mantine/core'
import { type ReactNode, useMemo, useState } from 'react'
import type { Step } from '../../shared/plan.ts'
import { DetailPane } from '../ui/detail-pane.tsx'
import type { Point } from './geometry.ts'
import { GraphView } from './graph-view.tsx'
import classes from './graph.module.css'
import { type Display, foldsOf, PlanToolbar } from './plan-toolbar.tsx'
import type { Progress } from './progress.ts'
import { criticalPath, type Dag, lineage, matchingSteps } from './relations.ts'
import { type Scene, SceneContext } from './scene.ts'
import { StepFacts } from './step-facts.tsx'
import { StepTable } from './step-table.tsx'

export interface StepCommand {
  label: string
  perform: () => void
}

interface PlanGraphProps {
  plan: Dag
  /** Absent for a preview. */
  progress?: Progress
  /** The step that the caller shows, such as in a log. Without `onSelect`, a click shows the step's details here. */
  selectedId?: string | null
  onSelect?: (stepId: string) => void
  /** A mark on the box or row of a step, or of a closed fold. */
  badge?: (stepIds: string[]) => ReactNode
  /** Offered in a step's menu and above its details. */
  commands?: (step: Step) => StepCommand[]
}

/** A plan with more steps opens folded, with its noops hidden. */
const mostUnfolded = 30

/** A plan as a graph, list or timeline. It fills a flex column. */
export function PlanGraph({ plan, progress, selectedId, onSelect, badge, commands }: PlanGraphProps): ReactNode {
  const dag = useMemo(() => ({ steps: plan.steps, edges: plan.edges }), [plan.steps, plan.edges])
  const steps = useMemo(() => new Map(dag.steps.map((step) => [step.id, step])), [dag])
  const folds = useMemo(() => foldsOf(dag.steps), [dag])
  const branches = useMemo(() => criticalPath(dag, () => 1).size < dag.steps.length, [dag])
  const large = steps.size > mostUnfolded
  const [display, setDisplay] = useState<Display>({
    view: 'Graph',
    search: '',
    showCriticalPath: false,
    hideNoops: large,
    closedFolds: large ? folds : new Set(),
  })
  const [pickedId, setPickedId] = useState<string | null>(null)
  const [anchor, setAnchor] = useState<{ stepId: string; over: typeof selectedId }>()
  const [opened, setOpened] = useState<{ step: Step; at: Point }>()
  const { view, search, showCriticalPath, hideNoops, closedFolds } = display
  const picked = onSelect && pickedId !== selectedId ? undefined : steps.get(pickedId ?? '')
  const change = (part: Partial<Display>): void => setDisplay((before) => ({ ...before, ...part }))

  const matches = useMemo(() => {
    const critical = showCriticalPath ? criticalPath(dag, (step) => weightOf(step, progress)) : undefined
    return matchingSteps(dag.steps, search).filter((step) => critical?.has(step.id) ?? true)
  }, [dag, search, showCriticalPath, progress])
  const shownMatches = hideNoops ? matches.filter((step) => step.type !== 'noop') : matches
  const highlighted = useMemo(() => {
    if (search || showCriticalPath) return new Set(matches.map((step) => step.id))
    return picked && branches ? lineage(dag.edges, picked.id) : undefined
  }, [dag, branches, search, showCriticalPath, matches, picked])

  function select(stepId: string | null): void {
    setPickedId(stepId)
    if (stepId === null) return
    setAnchor({ stepId, over: onSelect ? stepId : selectedId })
    onSelect?.(stepId)
  }

  function setFold(fold: string, closed: boolean): void {
    if (closedFolds.has(fold) === closed) return
    change({ closedFolds: closedFolds.symmetricDifference(new Set([fold])) })
    const members = dag.steps.filter((step) => step.fold === fold && step.type !== 'noop')
    const first = members.find((step) => step.id === selectedId) ?? members[0]
    if (first) setAnchor({ stepId: first.id, over: selectedId })
  }

  function goToNextMatch(): void {
    const next = shownMatches[(shownMatches.findIndex((step) => step.id === pickedId) + 1) % shownMatches.length]
    if (!next) return
    if (next.fold !== null) setFold(next.fold, false)
    select(next.id)
  }

  const canFold = ({ fold }: Step): boolean => view === 'Graph' && fold !== null && folds.has(fold)
  const scene: Scene = {
    steps,
    progress,
    highlighted,
    badge,
    select,
    selectedId: selectedId ?? pickedId,
    tracing: showCriticalPath,
    fold: (fold) => setFold(fold, true),
    unfold: (fold) => setFold(fold, false),
    hasMenu: (step) => canFold(step) || commands !== undefined,
    openMenu: (step, at) => setOpened({ step, at }),
  }
  // The operator's last move holds the view until the caller selects another step.
  const focusId = anchor && anchor.over === selectedId ? anchor.stepId : (selectedId ?? null)

  return (
    // Changing the view is no edit of a form around it.
    <section className="fill" aria-label="Plan" onChange={(event) => event.stopPropagation()}>
      <PlanToolbar
        steps={dag.steps}
        matchCount={shownMatches.length}
        branches={branches}
        live={progress !== undefined}
        display={display}
        onChange={change}
        onNextMatch={goToNextMatch}
      />
      <div className={`fill ${classes.stage}`}>
        <SceneContext value={scene}>
          {view === 'Graph' ? (
            <GraphView dag={dag} closedFolds={closedFolds} hideNoops={hideNoops} focusId={focusId} />
          ) : (
            <StepTable steps={shownMatches} timeline={view === 'Timeline'} />
          )}
        </SceneContext>
        {picked && !onSelect && (
          <DetailPane title={picked.title} width={300} onClose={() => select(null)}>
            {commands && (
              <Group gap="xs" mb="sm">
                {commands(picked).map(({ label, perform }) => (
                  <Button key={label} variant="default" onClick={perform}>
                    {label}
                  </Button>
                ))}
              </Group>
            )}
            <StepFacts step={picked} />
          </DetailPane>
        )}
      </div>
      {opened && (
        <Portal>
          <Menu opened position="bottom-start" onClose={() => setOpened(undefined)}>
            <Menu.Target>
              <div
                style={{ position: 'fixed', left: opened.at.x, top: opened.at.y }}
                aria-label={opened.step.title}
                role="button"
              />
            </Menu.Target>
            <Menu.Dropdown>
              {commands?.(opened.step).map(({ label, perform }) => (
                <Menu.Item key={label} onClick={perform}>
                  {label}
                </Menu.Item>
              ))}
              {canFold(opened.step) && (
                <Menu.Item onClick={() => setFold(opened.step.fold!, true)}>Fold {opened.step.fold}</Menu.Item>
              )}
            </Menu.Dropdown>
          </Menu>
        </Portal>
      )}
    </section>
  )
}

/** A step's time once it has ended. Until then every working step counts as one second. */
function weightOf(step: Step, progress: Progress | undefined): number {
  const { startedAt, endedAt, status } = progress?.get(step.id) ?? {}
  if (step.type === 'noop' || status === 'skipped') return 0
  return startedAt && endedAt ? endedAt - startedAt : 1000
}
