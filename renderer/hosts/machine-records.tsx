import { Anchor, Stack } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import type { HostRecord } from '../../shared/contract/duplicates.ts'
import { useApi } from '../ui/api.ts'
import { Facts } from '../ui/detail-pane.tsx'
import { Section } from '../ui/page.tsx'
import { objectPath } from '../ui/paths.ts'

function RecordLink({ id, name, cluster }: HostRecord): ReactNode {
  return (
    <span>
      <Anchor component={Link} to={objectPath({ id, type: 'host' })} className="mono">
        {name}
      </Anchor>
      <span className="muted"> in {cluster?.name ?? 'no cluster'}</span>
    </span>
  )
}

/** Links a host to its original and its duplicates, if it has any. */
export function MachineRecords({ hostId }: { hostId: number }): ReactNode {
  const { data } = useApi('duplicates.ofHost', { hostId })
  if (!data || data.duplicates.length === 0) return null
  const isOriginal = data.original.id === hostId
  const others = data.duplicates.filter(({ id }) => id !== hostId)
  return (
    <Section title="The same machine" description="Duplicates use the connection and configuration of their original.">
      <Facts
        facts={{
          Original: isOriginal ? null : <RecordLink {...data.original} />,
          [isOriginal ? 'Duplicates' : 'Other duplicates']:
            others.length === 0 ? null : (
              <Stack gap={2}>
                {others.map((record) => (
                  <RecordLink key={record.id} {...record} />
                ))}
              </Stack>
            ),
        }}
      />
    </Section>
  )
}
