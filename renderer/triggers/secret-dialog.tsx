import { Button, Group, Modal, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import type { Cause, Trigger } from '../../shared/contract/triggers.ts'
import { Notice } from '../ui/failure.tsx'

export interface NewSecret {
  trigger: Trigger
  secret: string
}

function usageOf(cause: Cause): string {
  if (cause.kind !== 'webhook') return 'A host posts it as the field host_config_key.'
  return cause.proof === 'token'
    ? 'Callers send it in X-Gitlab-Token, or as a bearer token in Authorization.'
    : 'Give it to GitHub as the webhook’s secret. Other callers sign the body in X-Hub-Signature-256.'
}

export function SecretDialog({ trigger, secret, onClose }: NewSecret & { onClose: () => void }): ReactNode {
  return (
    <Modal opened title={`The secret of ${trigger.name}`} size={620} closeOnClickOutside={false} onClose={onClose}>
      <Stack gap="sm">
        <Notice tone="info" title="Copy it now. It is not shown again.">
          <code style={{ userSelect: 'all' }}>{secret}</code>
        </Notice>
        <div>{usageOf(trigger.cause)}</div>
        <Group justify="flex-end">
          <Button onClick={onClose}>Done</Button>
        </Group>
      </Stack>
    </Modal>
  )
}
