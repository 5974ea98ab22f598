import { Button } from '@mantine/core'
import { IconFilterOff, IconTopologyStar3 } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import { type ReactNode, useMemo, useState } from 'react'
import { useApi } from '../ui/api.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { FilterInput } from '../ui/filter-input.tsx'
import { Pending } from '../ui/loaded.tsx'
import { Page } from '../ui/page.tsx'
import { filterMap, mapEstate, type EstateMap } from './estate-map.ts'
import { PlacePane } from './place-pane.tsx'
import { TopologyCanvas } from './topology-canvas.tsx'
import classes from './topology.module.css'

export function TopologyPage(): ReactNode {
  const clusters = useApi('clusters.list', {})
  const sharing = useApi('duplicates.sharing', {})
  const binds = useApi('imports.binds', {})
  const map = useMemo(
    () => clusters.data && sharing.data && binds.data && mapEstate(clusters.data, sharing.data, binds.data),
    [clusters.data, sharing.data, binds.data],
  )
  return (
    <Page title="Topology">
      {map ? <Topology map={map} /> : <Pending error={clusters.error ?? sharing.error ?? binds.error} />}
    </Page>
  )
}

function Topology({ map }: { map: EstateMap }): ReactNode {
  const [filter, setFilter] = useState('')
  const [selectedId, setSelectedId] = useState<number>()
  const shown = useMemo(() => filterMap(map, filter), [map, filter])
  const selected = map.places.find(({ id }) => id === selectedId)
  if (map.places.length === 0) {
    return (
      <EmptyState
        icon={IconTopologyStar3}
        title="No clusters yet"
        text="Clusters appear here, with the hosts that they share."
      >
        <Button component={Link} to="/clusters">
          Go to clusters
        </Button>
      </EmptyState>
    )
  }
  return (
    <>
      <div className="toolbar">
        <FilterInput label="Filter clusters" value={filter} onChange={setFilter} />
        <span className="muted truncate">
          {map.ties.length > 0
            ? 'An arrow leads from a cluster to one that holds duplicates of its hosts; a dashed one, to one that imports from it.'
            : 'No hosts are shared yet. Tick some under Hosts, and duplicate them into another cluster.'}
        </span>
      </div>
      {shown.places.length === 0 ? (
        <EmptyState icon={IconFilterOff} title={`No cluster matches “${filter}”`} />
      ) : (
        <div className={classes.stage}>
          <TopologyCanvas key={filter} map={shown} selectedId={selected?.id} onSelect={setSelectedId} />
          {selected && (
            <PlacePane key={selected.id} place={selected} map={map} onClose={() => setSelectedId(undefined)} />
          )}
        </div>
      )}
    </>
  )
}
