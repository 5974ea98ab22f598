import { Text } from '@mantine/core'
import { IconFilterOff } from '@tabler/icons-react'
import { type ReactNode, useMemo, useRef, useState } from 'react'
import type { MappableHost } from '../../../shared/contract/mapping.ts'
import { EmptyState } from '../../ui/empty-state.tsx'
import { FilterInput } from '../../ui/filter-input.tsx'
import { TableGrid } from '../../ui/table-grid.tsx'
import { type Column, filterRows, type Sort, sortRows } from '../../ui/table-rows.ts'
import type { DraftedComponent } from './draft.ts'

interface HostPickerProps {
  hosts: readonly MappableHost[]
  components: readonly DraftedComponent[]
  current: DraftedComponent
  onChoose: (hostIds: number[], mapped: (hostId: number) => boolean) => void
}

function columnsFor(
  components: readonly DraftedComponent[],
  { stored, wanted }: DraftedComponent,
): Column<MappableHost>[] {
  const change = ({ id }: MappableHost): string =>
    wanted.has(id) === stored.has(id) ? '' : wanted.has(id) ? 'to add' : 'to remove'
  return [
    { header: 'Host', value: ({ name }) => name, mono: true, width: '2fr' },
    {
      header: 'Change',
      width: 88,
      value: change,
      cell: (host) => (
        <Text span c="var(--accent)">
          {change(host)}
        </Text>
      ),
    },
    {
      header: 'Components',
      width: '2fr',
      mono: true,
      value: ({ id }) => components.flatMap((component) => (component.wanted.has(id) ? component.key : [])).join(', '),
    },
    {
      header: 'Note',
      width: 104,
      value: ({ enabled, maintenance }) => (maintenance !== 'off' ? 'maintenance' : enabled ? '' : 'disabled'),
    },
  ]
}

/** A tick maps the current component to a host. The header's tick reaches only the hosts that the filter shows. */
export function HostPicker({ hosts, components, current, onChoose }: HostPickerProps): ReactNode {
  const grid = useRef<HTMLDivElement>(null)
  const [filter, setFilter] = useState('')
  const [sort, setSort] = useState<Sort>({ header: 'Host', descending: false })
  const columns = useMemo(() => columnsFor(components, current), [components, current])
  const shown = useMemo(
    () => sortRows(filterRows(hosts, columns, filter), columns, sort),
    [hosts, columns, filter, sort],
  )
  return (
    <div className="fill">
      <div className="toolbar">
        <FilterInput
          label="Filter hosts"
          width={200}
          value={filter}
          onChange={setFilter}
          onEnter={() => grid.current?.focus()}
        />
        <span className="truncate" title={current.rules.join('. ')}>
          <b className="mono">{current.key}</b> <span className="muted">{current.rules.join('. ')}.</span>
        </span>
        <Text span c="dimmed" ml="auto" flex="none">
          {shown.length < hosts.length && `${shown.length.toLocaleString('en')} shown · `}
          on {current.wanted.size.toLocaleString('en')} of {hosts.length.toLocaleString('en')}
        </Text>
      </div>
      {shown.length === 0 ? (
        <EmptyState icon={IconFilterOff} title={`No host matches “${filter}”`} />
      ) : (
        <TableGrid
          ref={grid}
          label={`Hosts of ${current.key}`}
          columns={columns}
          rows={shown}
          rowKey={({ id }) => id}
          sort={sort}
          onSort={setSort}
          ticked={current.wanted}
          onTick={(ticked) =>
            onChoose(
              shown.map(({ id }) => id),
              (id) => ticked.has(id),
            )
          }
          onOpen={({ id }) => onChoose([id], () => !current.wanted.has(id))}
        />
      )}
    </div>
  )
}
