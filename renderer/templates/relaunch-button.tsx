import { Button, Stack } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconRepeat } from '@tabler/icons-react'
import { useState, type ReactNode } from 'react'
import type { Step } from '../../shared/plan.ts'
import type { Problem } from '../../shared/problem.ts'
import type { Run } from '../../shared/run.ts'
import { hasEnded } from '../../shared/status.ts'
import { TEMPLATE_RUN_KINDS } from '../../shared/template.ts'
import type { GivenVaultPasswords } from '../../shared/vault.ts'
import { LaunchVaultFields } from '../inventory/vault-fields.tsx'
import { LaunchDialog } from '../launch/launch-dialog.tsx'
import { useApi } from '../ui/api.ts'

interface RelaunchProps {
  run: Run
  /** One bucket or slice, in place of the whole run. */
  step?: Step
}

function RelaunchDialog({
  run,
  step,
  clusterId,
  onClose,
}: RelaunchProps & { clusterId: number; onClose: () => void }): ReactNode {
  const [vaultPasswords, setVaultPasswords] = useState<GivenVaultPasswords>({})
  const vaults = useApi('vaults.list', { clusterId })
  if (vaults.isPending) return null
  const form = (problems: Problem[]): ReactNode => (
    <Stack gap="sm">
      <LaunchVaultFields
        clusterId={clusterId}
        value={vaultPasswords}
        onChange={setVaultPasswords}
        problems={problems}
      />
    </Stack>
  )
  return (
    <LaunchDialog
      title={`Relaunch ${step ? `${step.title} of ` : ''}${run.title}`}
      request={{ kind: 'template-relaunch', runId: run.id, stepId: step?.id, vaultPasswords }}
      form={vaults.data?.some(({ asked }) => asked) ? form : undefined}
      onClose={onClose}
    />
  )
}

/** Draws nothing unless the run is a template's, and has ended. */
export function RelaunchButton({ run, step }: RelaunchProps): ReactNode {
  const [opened, { open, close }] = useDisclosure()
  if (!TEMPLATE_RUN_KINDS.includes(run.kind) || !hasEnded(run.status) || run.clusterId === null) return null
  if (step && run.stepCount === 1) return null
  return (
    <>
      {step ? (
        <Button variant="subtle" size="compact-xs" onClick={open}>
          Relaunch this job
        </Button>
      ) : (
        <Button variant="default" leftSection={<IconRepeat size={14} />} onClick={open}>
          Relaunch
        </Button>
      )}
      {opened && <RelaunchDialog run={run} step={step} clusterId={run.clusterId} onClose={close} />}
    </>
  )
}
