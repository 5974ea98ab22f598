import { Anchor } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import type { Step } from '../../shared/plan.ts'
import type { Run, StepProgress } from '../../shared/run.ts'
import { useApi } from '../ui/api.ts'
import { runPath } from '../ui/paths.ts'

export function RunLink({ runId }: { runId: number }): ReactNode {
  return (
    <Anchor component={Link} to={runPath(runId)} inherit underline="always">
      run #{runId}
    </Anchor>
  )
}

export function ResumeLinks({ run: { resumeOf, resumedAs } }: { run: Run }): ReactNode {
  if (resumeOf === null && resumedAs === null) return null
  return (
    <div className="muted">
      {resumeOf !== null && (
        <>
          Resumes <RunLink runId={resumeOf} />.{' '}
        </>
      )}
      {resumedAs !== null && (
        <>
          Resumed as <RunLink runId={resumedAs} />.
        </>
      )}
    </div>
  )
}

/** The progress of a kept step in the run that did it, whose jobs hold the log. */
export function useKeptProgress(step: Step | undefined): StepProgress | undefined {
  const { runId, stepId } = step?.settled ?? {}
  const steps = useApi('runs.steps', runId && stepId !== undefined ? { runId } : null).data
  return steps?.find((each) => each.stepId === stepId)
}
