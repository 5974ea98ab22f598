import { Splitter, type SplitterProps } from '@mantine/core'
import { useLocalStorage } from '@mantine/hooks'
import { type ReactNode, useMemo, useState } from 'react'
import type { Plan } from '../../shared/plan.ts'
import type { Run, StepProgress } from '../../shared/run.ts'
import { PlanGraph } from '../graph/plan-graph.tsx'
import { RelaunchButton } from '../templates/relaunch-button.tsx'
import { followedStep } from './followed-step.ts'
import { RunNotices } from './run-notices.tsx'
import { SlowestTasks } from './slowest-tasks.tsx'
import { type LogPlace, StepDock } from './step-dock.tsx'
import classes from './runs.module.css'

type Sizes = NonNullable<SplitterProps['sizes']>

/** What went wrong, the plan, and the log of one step. The log follows the run until the operator picks a step. */
export function RunWorkspace({ run, plan, steps }: { run: Run; plan: Plan; steps: StepProgress[] }): ReactNode {
  const progress = useMemo(() => new Map(steps.map((step) => [step.stepId, step])), [steps])
  const [picked, setPicked] = useState<LogPlace>()
  // A few steps fit in one row of the graph, which leaves the log more room.
  const short = plan.steps.length <= 4
  const usual = short ? [32, 68] : [54, 46]
  const [sizes, setSizes] = useLocalStorage<Sizes>({
    key: short ? 'short-run-split' : 'run-split',
    defaultValue: usual,
    getInitialValueInEffect: false,
  })
  const stepId = picked?.stepId ?? followedStep(steps, run.status === 'success')
  const step = plan.steps.find(({ id }) => id === stepId) ?? plan.steps[0]
  return (
    <>
      <RunNotices run={run} plan={plan} steps={steps} onShow={setPicked} />
      <Splitter
        orientation="vertical"
        className={classes.split}
        sizes={sizes}
        onSizeChange={setSizes}
        lineSize={1}
        handleColor="var(--border-strong)"
        getHandleProps={() => ({ 'aria-label': 'Resize the log' })}
      >
        <Splitter.Pane defaultSize={usual[0]!} min={15} className={classes.pane}>
          <PlanGraph
            plan={plan}
            progress={progress}
            selectedId={step?.id}
            onSelect={(id) => setPicked({ stepId: id })}
          />
        </Splitter.Pane>
        <Splitter.Pane defaultSize={usual[1]!} min={10} className={classes.pane}>
          {step && (
            <StepDock
              key={`${step.id}:${picked?.jobId}:${picked?.row}`}
              step={step}
              progress={progress.get(step.id)}
              place={picked}
              actions={
                <>
                  <RelaunchButton run={run} step={step} />
                  <SlowestTasks runId={run.id} plan={plan} onShow={setPicked} />
                </>
              }
              onFollow={picked && run.endedAt === null ? () => setPicked(undefined) : undefined}
            />
          )}
        </Splitter.Pane>
      </Splitter>
    </>
  )
}
