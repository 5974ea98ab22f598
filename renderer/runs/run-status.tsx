import type { ReactNode } from 'react'
import type { Run } from '../../shared/run.ts'
import { counted } from '../../shared/words.ts'
import { Status } from '../ui/status.tsx'

export function RunStatus({ run: { status, cancelling, stepsWithoutHosts, stepCount } }: { run: Run }): ReactNode {
  if (cancelling) return <Status status="running" label="Cancelling" />
  if (status !== 'success' || stepsWithoutHosts === 0) return <Status status={status} />
  return (
    <Status
      status="no-hosts"
      label={stepsWithoutHosts < stepCount ? `No hosts in ${counted(stepsWithoutHosts, 'step')}` : undefined}
    />
  )
}
