import { Button } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import type { ReactNode } from 'react'
import type { Run } from '../../shared/run.ts'
import { hasEnded } from '../../shared/status.ts'
import { PlanDialog } from './plan-dialog.tsx'

/** Nothing unless the run is a TDP one that left rows undone. */
export function ResumeOperationsButton({ run: { id, kind, status, clusterId, check } }: { run: Run }): ReactNode {
  const [opened, { open, close }] = useDisclosure()
  if (check || kind !== 'operations' || clusterId === null || !hasEnded(status) || status === 'success') return null
  return (
    <>
      <Button onClick={open}>Resume</Button>
      {opened && <PlanDialog clusterId={clusterId} selection={{ type: 'resume', runId: id }} onClose={close} />}
    </>
  )
}
