import { Button, Code, Group, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import type { ConnectionTest } from '../../shared/connection.ts'
import { call } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { Facts } from '../ui/detail-pane.tsx'
import { Status } from '../ui/status.tsx'

export function TestResult({
  test,
  onRetested,
}: {
  test: ConnectionTest
  onRetested: (test: ConnectionTest) => void
}): ReactNode {
  const { hostId, host, status, message, remedy, detail, hostKey, keyRefused } = test

  function trust({ name, fingerprint }: NonNullable<typeof hostKey>): void {
    void confirm({
      title: `Trust this key for ${name}?`,
      text: (
        <Stack gap="xs">
          <Code block>{fingerprint}</Code>
          <div>
            Jobs will send passwords and data to whichever machine holds it. To compare, run this on the machine's own
            console:
          </div>
          <Code block>cat /etc/ssh/*.pub | ssh-keygen -lf -</Code>
        </Stack>
      ),
      confirmLabel: 'Trust the key',
      danger: true,
      onConfirm: async () => onRetested(await call('connections.trustKey', { hostId, fingerprint })),
    })
  }

  return (
    <Stack gap="xs">
      <Facts
        facts={{
          Host: <span className="mono">{host}</span>,
          Result: <Status status={status} label={status === 'ok' ? 'Connected' : undefined} />,
          Finding: message,
          'What to do': remedy,
          'Host key': hostKey && (
            <div className="mono">
              {hostKey.fingerprint}
              <div className="muted">
                {hostKey.type} from {hostKey.name}
              </div>
            </div>
          ),
        }}
      />
      {detail && (
        <details>
          <summary className="muted">Details</summary>
          <Code block mah={160} mt="xs" tabIndex={0} style={{ whiteSpace: 'pre-wrap' }}>
            {detail}
          </Code>
        </details>
      )}
      {keyRefused && hostKey && (
        <Group>
          <Button variant="default" onClick={() => trust(hostKey)}>
            Trust this key…
          </Button>
        </Group>
      )}
    </Stack>
  )
}
