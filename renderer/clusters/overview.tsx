import { Anchor, Badge, Group, Stack, Text } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { blocksActions } from '../../shared/concerns.ts'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import type { ObjectRef } from '../../shared/model.ts'
import { counted } from '../../shared/words.ts'
import { ConnectionPanel } from '../connections/connection-panel.tsx'
import { MachineRecords } from '../hosts/machine-records.tsx'
import { MaintenanceSwitch } from '../maintenance/maintenance-switch.tsx'
import { useApi } from '../ui/api.ts'
import { Facts } from '../ui/detail-pane.tsx'
import { PageBody, Section } from '../ui/page.tsx'
import { objectPath } from '../ui/paths.ts'
import { ConcernList } from './concerns.tsx'

export function Overview({ object }: { object: ObjectDetail }): ReactNode {
  const { id, concerns, info } = object
  const blocked = concerns.some(blocksActions)
  return (
    <PageBody>
      <Section title="Details">
        <ObjectFacts object={object} />
      </Section>
      <Section title="Concerns" description={blocked && 'Issues and locks block actions until they are gone.'}>
        {concerns.length > 0 ? (
          <ConcernList concerns={concerns} objectId={id} />
        ) : (
          <span className="muted">No issues, locks or flags.</span>
        )}
      </Section>
      {object.type === 'host' && <MachineRecords hostId={id} />}
      {object.type === 'host' && <ConnectionPanel hostId={id} />}
      {info && (
        <Section title="From the bundle">
          <Text style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{info}</Text>
        </Section>
      )}
    </PageBody>
  )
}

function ObjectLink({ to, tab, children }: { to: ObjectRef; tab?: string; children?: ReactNode }): ReactNode {
  return (
    <Anchor component={Link} to={objectPath(to, tab)}>
      {children ?? to.name}
    </Anchor>
  )
}

export function ObjectFacts({ object }: { object: ObjectDetail }): ReactNode {
  const { id, type, state, multiState, enabled, description, prototype, ancestors, components } = object
  const size = useApi('clusters.list', type === 'cluster' ? {} : null).data?.find((cluster) => cluster.id === id)
  const [cluster] = ancestors
  const tabLink = (tab: string, count: number, noun: string): ReactNode => (
    <ObjectLink to={object} tab={tab}>
      {count > 0 ? counted(count, noun) : `Add ${noun}s`}
    </ObjectLink>
  )
  return (
    <Facts
      facts={{
        State: enabled ? state : `${state}; disabled, so runs leave it out`,
        'Multi-states':
          multiState.length === 0 ? null : (
            <Group gap={4}>
              {multiState.map((name) => (
                <Badge key={name}>{name}</Badge>
              ))}
            </Group>
          ),
        Maintenance: object.maintenance && <MaintenanceSwitch object={object} />,
        Provider: object.provider && <ObjectLink to={object.provider} />,
        Description: description || prototype?.description || null,
        Cluster: cluster ? <ObjectLink to={cluster} /> : type === 'host' ? 'None' : null,
        [type === 'cluster' ? 'Bundle' : 'Definition']:
          prototype && `${type === 'cluster' ? prototype.displayName : prototype.key} ${prototype.version}`,
        Services: size && prototype && tabLink('services', size.serviceCount, 'service'),
        Hosts: size && tabLink('hosts', size.hostCount, 'host'),
        Components:
          components.length === 0 ? null : (
            <Stack gap={2} align="start">
              {components.map((component) => (
                <ObjectLink key={component.id} to={component} />
              ))}
            </Stack>
          ),
      }}
    />
  )
}
