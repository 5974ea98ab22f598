import { Button, NativeSelect } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import type { BindSummary } from '../../shared/contract/imports.ts'
import type { Output } from '../../shared/contract/index.ts'
import { useApi } from '../ui/api.ts'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { DetailPane } from '../ui/detail-pane.tsx'
import { objectPath } from '../ui/paths.ts'
import { clustersOfBind, NO_CLUSTER, type EstateMap, type Place, type Tie } from './estate-map.ts'

const columns: Column<Output<'duplicates.between'>[number]>[] = [
  { header: 'Duplicate', value: ({ name }) => name, mono: true },
  { header: 'Original', value: ({ originalName }) => originalName, mono: true },
]

function SharedHosts({ from, to }: Tie): ReactNode {
  const { data, error } = useApi('duplicates.between', { sourceId: from === NO_CLUSTER ? null : from, targetId: to })
  return (
    <DataTable
      label="Shared hosts"
      rows={data}
      error={error}
      columns={columns}
      rowKey={({ id }) => id}
      rowLink={({ id }) => objectPath({ id, type: 'host' })}
      toolbar={false}
      height={420}
      empty={null}
    />
  )
}

const bindColumns: Column<BindSummary>[] = [
  { header: 'Importer', value: ({ importer }) => importer.name },
  { header: 'Exporter', value: ({ exporter }) => exporter.name },
]

function Binds(tie: Tie): ReactNode {
  const { data, error } = useApi('imports.binds', {})
  const rows = data?.filter((bind) => {
    const { from, to } = clustersOfBind(bind)
    return from === tie.from && to === tie.to
  })
  return (
    <DataTable
      label="Imports"
      rows={rows}
      error={error}
      columns={bindColumns}
      rowKey={({ importer, exporter }) => `${importer.id} ${exporter.id}`}
      rowLink={({ importer }) => objectPath(importer, 'imports')}
      toolbar={false}
      height={420}
      empty={null}
    />
  )
}

export function PlacePane({ place, map, onClose }: { place: Place; map: EstateMap; onClose: () => void }): ReactNode {
  const names = new Map(map.places.map(({ id, name }) => [id, name]))
  const ties = map.ties.filter(({ from, to }) => from === place.id || to === place.id)
  const [chosen, setChosen] = useState(0)
  const tie = ties[chosen] ?? ties[0]
  const describe = ({ from, to, label }: Tie): string =>
    from === place.id ? `To ${names.get(to)}: ${label}` : `From ${names.get(from)}: ${label}`
  const open = (
    <Button
      variant="default"
      component={Link}
      to={place.id === NO_CLUSTER ? '/hosts' : objectPath({ id: place.id, type: 'cluster' })}
    >
      Open
    </Button>
  )
  return (
    <DetailPane title={place.name} actions={open} width={380} onClose={onClose}>
      {tie ? (
        <>
          <NativeSelect
            label="Sharing"
            data={ties.map((each, index) => ({ value: String(index), label: describe(each) }))}
            value={ties.indexOf(tie)}
            onChange={(event) => setChosen(Number(event.currentTarget.value))}
          />
          {tie.kind === 'import' ? <Binds {...tie} /> : <SharedHosts {...tie} />}
        </>
      ) : (
        <span className="muted">It shares no hosts or configuration with another cluster.</span>
      )}
    </DetailPane>
  )
}
