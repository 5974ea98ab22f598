import type { ReactNode } from 'react'
import type { Plan } from '../../shared/plan.ts'
import { counted } from '../../shared/words.ts'
import { Notice } from '../ui/failure.tsx'

/** For the plan of a resume: what it keeps, and how the rest differs from the earlier run's plan. */
export function ResumeDifferences({ plan: { resumes, steps } }: { plan: Plan }): ReactNode {
  if (!resumes) return null
  const kept = steps.filter(({ settled }) => settled && settled.skipReason === undefined).length
  const title = `Resumes run #${resumes.runId}${kept > 0 ? `, keeping ${counted(kept, 'step')}` : ''}`
  return (
    <Notice tone="info" title={title}>
      <div style={{ maxHeight: 96, overflow: 'auto' }} tabIndex={0}>
        {resumes.differences.length === 0 && 'The unfinished steps and their hosts are as they were.'}
        {resumes.differences.map((difference, index) => (
          <div key={index}>{difference}</div>
        ))}
      </div>
    </Notice>
  )
}
