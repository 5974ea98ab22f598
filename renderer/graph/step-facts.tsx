import type { ReactNode } from 'react'
import type { Step } from '../../shared/plan.ts'
import { describeBuckets } from '../../shared/buckets.ts'
import { listed } from '../../shared/words.ts'
import { Facts } from '../ui/detail-pane.tsx'
import { formatDuration } from '../ui/time-format.ts'
import { reachOf, stepTypeNames } from './progress.ts'

const failurePolicies: Record<Step['onFailure'], string> = {
  halt: 'Nothing more starts',
  branch: 'Only the steps that need it are skipped',
  ignore: 'The run goes on',
}

export function StepFacts({ step }: { step: Step }): ReactNode {
  return (
    <Facts
      facts={{
        Type: step.settled ? null : stepTypeNames[step.type],
        'Part of': step.fold,
        Does: step.details.length > 0 ? step.details.map((detail, index) => <div key={index}>{detail}</div>) : null,
        'Runs on':
          step.hosts.length > 0 ? (
            <>
              {reachOf(step)}
              <div className="mono">{listed(step.hosts, 500)}</div>
            </>
          ) : null,
        'Already done on': step.spared ? listed(step.spared, 500) : null,
        From: step.buckets.length > 0 ? describeBuckets(step) : null,
        Timeout: step.timeoutSeconds && formatDuration(step.timeoutSeconds * 1000),
        'If it fails': step.type === 'noop' ? null : failurePolicies[step.onFailure],
      }}
    />
  )
}
