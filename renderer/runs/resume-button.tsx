import { Button, Checkbox, MultiSelect, Stack, TextInput } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconPlayerTrackNext } from '@tabler/icons-react'
import { useState, type ReactNode } from 'react'
import { runsAnsible } from '../../shared/plan.ts'
import type { Problem } from '../../shared/problem.ts'
import { resumableStatuses } from '../../shared/resume.ts'
import type { Run } from '../../shared/run.ts'
import type { GivenVaultPasswords } from '../../shared/vault.ts'
import { VaultFields, vaultIdsIn } from '../inventory/vault-fields.tsx'
import { LaunchDialog } from '../launch/launch-dialog.tsx'
import { useApi } from '../ui/api.ts'

function ResumeDialog({ run: { id: runId, title }, onClose }: { run: Run; onClose: () => void }): ReactNode {
  const [failedHosts, setFailedHosts] = useState(false)
  const [skipped, setSkipped] = useState<string[]>([])
  const [reason, setReason] = useState('')
  const [vaultPasswords, setVaultPasswords] = useState<GivenVaultPasswords>({})
  const [vaultIds, setVaultIds] = useState<string[]>([])
  const steps = useApi('runs.plan', { runId }).data?.steps ?? []
  const progress = useApi('runs.steps', { runId }).data ?? []
  const done = new Set(
    progress.flatMap(({ stepId, status }) => (['success', 'no-hosts'].includes(status) ? stepId : [])),
  )
  const unfinished = steps.filter(({ id, type }) => type !== 'noop' && !done.has(id))
  const explained = reason.trim() !== ''
  const skip = explained ? skipped.map((step) => ({ step, reason })) : []

  function form(problems: Problem[]): ReactNode {
    const asked = [...new Set([...vaultIds, ...vaultIdsIn(problems)])]
    return (
      <Stack gap="sm">
        <VaultFields
          skippable
          ids={asked}
          value={vaultPasswords}
          problems={problems}
          onChange={(passwords) => {
            setVaultIds(asked)
            setVaultPasswords(passwords)
          }}
        />
        {unfinished.some(runsAnsible) && (
          <Checkbox
            label="Only failed, unreachable and never-started hosts"
            description="A host that finished a step does not repeat it. Later steps still reach every host."
            checked={failedHosts}
            onChange={(event) => setFailedHosts(event.target.checked)}
          />
        )}
        <MultiSelect
          label="Skip steps"
          description="The run goes on as if they had succeeded."
          placeholder={skipped.length === 0 ? 'None' : undefined}
          searchable
          limit={100}
          data={unfinished.map((step) => ({ value: step.id, label: step.title }))}
          value={skipped}
          onChange={setSkipped}
        />
        {skipped.length > 0 && (
          <TextInput
            label="Reason for skipping"
            description="Recorded with your name, on the run and in the audit list."
            withAsterisk
            maxLength={1000}
            value={reason}
            onChange={(event) => setReason(event.target.value)}
          />
        )}
      </Stack>
    )
  }

  return (
    <LaunchDialog
      title={`Resume ${title}`}
      request={{ kind: 'resume', runId, skip, failedHosts, vaultPasswords }}
      incomplete={skipped.length > 0 && !explained}
      form={form}
      onClose={onClose}
    />
  )
}

/** Draws nothing unless the run left work undone, and nobody has resumed it. */
export function ResumeButton({ run }: { run: Run }): ReactNode {
  const [opened, { open, close }] = useDisclosure()
  return (
    <>
      {resumableStatuses.includes(run.status) && !run.check && run.resumedAs === null && (
        <Button leftSection={<IconPlayerTrackNext size={14} />} onClick={open}>
          Resume
        </Button>
      )}
      {opened && <ResumeDialog run={run} onClose={close} />}
    </>
  )
}
