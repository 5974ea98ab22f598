import { Anchor, Checkbox, Group, Stack } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import type { ImportSummary } from '../../shared/contract/imports.ts'
import { listed } from '../../shared/words.ts'
import { useApi, useCommand } from '../ui/api.ts'
import { Failure, Notice } from '../ui/failure.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { PageBody, Section } from '../ui/page.tsx'
import { objectPath } from '../ui/paths.ts'

function termsOf({ versions, required, multibind, defaultGroups }: ImportSummary): string {
  const standIn = defaultGroups.length > 0 ? ` While none is bound, its own ${listed(defaultGroups)} stands in.` : ''
  return `${required ? 'Required' : 'Optional'}. Takes ${multibind ? 'any number of exporters' : 'one exporter'}, in ${versions}.${standIn}`
}

function ImportSection({ wanted }: { wanted: ImportSummary }): ReactNode {
  const { importer, name, required, multibind, exporters } = wanted
  const bind = useCommand('imports.bind', { inline: true })
  const boundIds = exporters.filter(({ bound }) => bound).map(({ id }) => id)

  function toggle(id: number, on: boolean): void {
    const others = boundIds.filter((other) => other !== id)
    bind.mutate({ importerId: importer.id, name, exporterIds: on ? [...(multibind ? others : []), id] : others })
  }

  return (
    <Section title={`${importer.name} imports ${name}`} description={termsOf(wanted)}>
      <Stack gap="xs">
        {required && boundIds.length === 0 && (
          <Notice tone="warning" title="Actions are blocked until this is bound." />
        )}
        {exporters.length === 0 && (
          <span className="muted">
            No cluster or service exports {name} yet. Create one from the bundle that defines it.
          </span>
        )}
        {exporters.map((exporter) => (
          <Group key={exporter.id} align="start" justify="space-between" wrap="nowrap">
            <Checkbox
              label={exporter.name}
              description={`Version ${exporter.version}${exporter.fits ? '' : ', which does not fit'} · exports ${listed(exporter.exports)}`}
              checked={exporter.bound}
              disabled={!exporter.fits && !exporter.bound}
              onChange={(event) => toggle(exporter.id, event.currentTarget.checked)}
            />
            <Anchor component={Link} to={objectPath(exporter, 'configuration')}>
              See its values
            </Anchor>
          </Group>
        ))}
        <Failure error={bind.error} />
      </Stack>
    </Section>
  )
}

export function ImportsTab({ object }: { object: ObjectDetail }): ReactNode {
  return (
    <Loaded query={useApi('imports.list', { objectId: object.id })}>
      {(imports) => (
        <PageBody>
          {imports.map((wanted) => (
            <ImportSection key={`${wanted.importer.id} ${wanted.name}`} wanted={wanted} />
          ))}
        </PageBody>
      )}
    </Loaded>
  )
}
