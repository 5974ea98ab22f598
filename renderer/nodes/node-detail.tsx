import { Button, Group, Stack } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { conditionOf, type ExecutionNode } from '../../shared/nodes.ts'
import { counted } from '../../shared/words.ts'
import { ConnectionFacts } from '../connections/connection-facts.tsx'
import { call, useCommand } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'
import { DetailPane, Facts } from '../ui/detail-pane.tsx'
import { Notice } from '../ui/failure.tsx'
import { Section } from '../ui/page.tsx'
import { Status } from '../ui/status.tsx'
import { Ago } from '../ui/time.tsx'
import { NodeDialog } from './node-dialog.tsx'
import { RunningJobs } from './parts.tsx'

const looks = { Healthy: 'ok', Unhealthy: 'unreachable', Disabled: 'skipped', Unchecked: 'queued' } as const

export function NodeStatus({ node }: { node: ExecutionNode }): ReactNode {
  return <Status status={looks[conditionOf(node)]} label={conditionOf(node)} />
}

function Trouble({ node: { name, health } }: { node: ExecutionNode }): ReactNode {
  const fingerprint = health?.refusedKey?.fingerprint
  if (!health?.problem) return null
  const trust = (): void =>
    void confirm({
      title: `Trust the new key of ${name}?`,
      text: `Jobs send their keys and passwords to this node. Go on only if its administrator confirms ${fingerprint}.`,
      confirmLabel: 'Trust this key',
      danger: true,
      onConfirm: () => call('nodes.trustKey', { name, fingerprint: fingerprint! }),
    })
  return (
    <Notice tone="danger" title={health.problem}>
      {fingerprint && (
        <Button variant="default" mt={6} onClick={trust}>
          Trust its key…
        </Button>
      )}
    </Notice>
  )
}

export function NodeDetail({ node, onClose }: { node: ExecutionNode; onClose: () => void }): ReactNode {
  const { name, enabled, health, instanceGroups } = node
  const machine = health?.machine
  const [check, change] = [useCommand('nodes.check'), useCommand('nodes.change')]
  const [editing, setEditing] = useState(false)
  const remove = (): void =>
    void confirm({
      title: `Remove the node ${name}?`,
      text: 'Its instance groups stay. Jobs wait while their group has no node.',
      confirmLabel: 'Remove',
      danger: true,
      onConfirm: () => call('nodes.remove', { name }),
    })
  return (
    <DetailPane title={name} width={380} onClose={onClose}>
      <Stack gap="sm">
        <Group gap="xs">
          <Button variant="default" loading={check.isPending} onClick={() => check.mutate({ names: [name] })}>
            Check
          </Button>
          <Button variant="default" onClick={() => setEditing(true)}>
            Edit…
          </Button>
          <Button variant="default" onClick={() => change.mutate({ name, enabled: !enabled })}>
            {enabled ? 'Disable' : 'Enable'}
          </Button>
          <Button variant="default" onClick={remove}>
            Remove…
          </Button>
        </Group>
        <Trouble node={node} />
        <Facts
          facts={{
            Health: <NodeStatus node={node} />,
            Checked: health && <Ago at={health.checkedAt} />,
            Groups: instanceGroups.join(', ') || 'None, so it gets no job',
            Machine:
              machine && `${counted(machine.cpus, 'processor')}, ${(machine.memoryBytes / 2 ** 30).toFixed(1)} GiB`,
            Capacity: counted(node.capacity, 'fork'),
            Software: machine && `ansible-core ${machine.ansibleVersion}, ansible-runner ${machine.runnerVersion}`,
          }}
        />
        <RunningJobs jobs={node.jobs} />
        <Section title="Connection">
          <ConnectionFacts view={node.connection} empty="By its name, with the default settings." />
        </Section>
      </Stack>
      {editing && <NodeDialog node={node} onClose={() => setEditing(false)} />}
    </DetailPane>
  )
}
