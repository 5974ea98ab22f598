import { Badge } from '@mantine/core'
import type { ReactNode } from 'react'
import { countConcerns } from '../../shared/concerns.ts'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import { ActionsMenu } from '../actions/actions-menu.tsx'
import { MaintenanceBadge } from '../maintenance/maintenance-badge.tsx'
import { CommandButton } from '../hosts/ad-hoc-buttons.tsx'
import { useApi } from '../ui/api.ts'
import { Loaded } from '../ui/loaded.tsx'
import { Page, type PageLink } from '../ui/page.tsx'
import { objectPath, usePathParams } from '../ui/paths.ts'
import { ConcernMarks } from './concerns.tsx'
import { ObjectMenu } from './object-menu.tsx'
import { objectTabs } from './object-tabs.tsx'

/** The page of a cluster, service, component, provider or host. */
export function ObjectPage(): ReactNode {
  const { id, tab } = usePathParams()
  return (
    <Loaded query={useApi('objects.get', { objectId: id })}>{(object) => <Tabbed object={object} tab={tab} />}</Loaded>
  )
}

function listOf({ type, clusterId }: ObjectDetail): PageLink {
  if (type === 'provider') return { label: 'Providers', to: '/providers' }
  return type === 'host' && clusterId === null
    ? { label: 'Hosts', to: '/hosts' }
    : { label: 'Clusters', to: '/clusters' }
}

function Tabbed({ object, tab }: { object: ObjectDetail; tab: string | undefined }): ReactNode {
  const tabs = objectTabs.filter(({ shownFor }) => shownFor(object))
  const current = tabs.find(({ id }) => id === tab) ?? tabs[0]!
  return (
    <Page
      title={object.name}
      crumbs={[
        listOf(object),
        ...object.ancestors.map((ancestor) => ({ label: ancestor.name, to: objectPath(ancestor) })),
      ]}
      status={
        <>
          <Badge title="State" maw={200}>
            {object.enabled ? object.state : 'disabled'}
          </Badge>
          <MaintenanceBadge mode={object.maintenance?.shown} />
          <ConcernMarks counts={countConcerns(object.concerns)} />
        </>
      }
      actions={
        <>
          {object.type === 'host' && <CommandButton hostIds={[object.id]} />}
          <ActionsMenu objectId={object.id} />
          <ObjectMenu object={object} />
        </>
      }
      tabs={tabs.map(({ id, label }) => ({ label, to: objectPath(object, id), active: id === current.id }))}
    >
      <current.Panel object={object} />
    </Page>
  )
}
