import { Button, Group, Modal, Stack } from '@mantine/core'
import { useEffect, useState, type ReactNode } from 'react'
import type { ConnectionTest } from '../../shared/connection.ts'
import { counted } from '../../shared/words.ts'
import { useCommand } from '../ui/api.ts'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { Failure } from '../ui/failure.tsx'
import { Status } from '../ui/status.tsx'
import type { HostsDialogProps } from './connection-dialog.tsx'
import { TestResult } from './test-result.tsx'

const columns: Column<ConnectionTest>[] = [
  { header: 'Host', value: ({ host }) => host, mono: true },
  {
    header: 'Result',
    width: 130,
    value: ({ status }) => status,
    cell: ({ status }) => <Status status={status} label={status === 'ok' ? 'Connected' : undefined} />,
  },
  { header: 'Finding', width: '3fr', value: ({ message }) => message },
]

const failuresFirst = (left: ConnectionTest, right: ConnectionTest): number =>
  Number(left.status === 'ok') - Number(right.status === 'ok')

/** Tests the hosts as soon as it opens. */
export function TestConnectionDialog({ hostIds: wanted, onClose }: HostsDialogProps): ReactNode {
  const [hostIds] = useState(wanted)
  const [tests, setTests] = useState<ConnectionTest[]>([])
  const [shownId, setShownId] = useState<number>()
  const { mutate, isPending, error } = useCommand('connections.test', {
    inline: true,
    onSuccess: (results) => setTests(results.toSorted(failuresFirst)),
  })
  useEffect(() => mutate({ hostIds }), [mutate, hostIds])
  const shown = tests.find(({ hostId }) => hostId === shownId) ?? tests[0]
  const replace = (retested: ConnectionTest): void =>
    setTests(tests.map((test) => (test.hostId === retested.hostId ? retested : test)))

  return (
    <Modal opened title="Test connection" size={760} onClose={onClose}>
      <Stack gap="sm">
        <Failure error={error} />
        {tests.length > 1 && (
          <DataTable
            label="Results"
            rows={tests}
            columns={columns}
            rowKey={({ hostId }) => hostId}
            activeKey={shown?.hostId}
            onOpen={({ hostId }) => setShownId(hostId)}
            empty={null}
            toolbar={false}
            height={Math.min(tests.length + 1, 9) * 28 + 4}
          />
        )}
        {shown && <TestResult test={shown} onRetested={replace} />}
        <Group gap="xs">
          <div role="status" style={{ flex: 1 }}>
            {isPending ? (
              <Status status="running" label={`Connecting to ${counted(hostIds.length, 'host')}…`} />
            ) : (
              tests.length > 1 &&
              `${tests.filter(({ status }) => status === 'ok').length} of ${counted(tests.length, 'host')} connected`
            )}
          </div>
          <Button variant="default" disabled={isPending} onClick={() => mutate({ hostIds })}>
            Test again
          </Button>
          <Button data-autofocus onClick={onClose}>
            Close
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}
