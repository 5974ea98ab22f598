import type { ReactNode } from 'react'
import { unfinished, unfinishedIn } from '../../../shared/parameters.ts'
import { entriesOf, isMapping, keyText, mappingOf, type Entry, type Value } from '../../../shared/value.ts'
import { textOf, type ControlProps } from './control.ts'
import { ItemRows } from './item-rows.tsx'
import { TextControl } from './scalars.tsx'

export function ListControl({ label, value, onChange, disabled }: ControlProps): ReactNode {
  const items = Array.isArray(value) ? value : []
  return (
    <ItemRows<Value> label={label} items={items} blank="" disabled={disabled} onChange={onChange}>
      {(item, change, itemLabel) => (
        <TextControl label={itemLabel} value={item} disabled={disabled} onChange={change} />
      )}
    </ItemRows>
  )
}

function mapOf(entries: Entry[]): Value {
  const seen = new Set<string>()
  for (const key of entries.map(([key]) => keyText(key))) {
    if (key === '') return unfinished('Each entry needs a key.', entries)
    if (seen.has(key)) return unfinished(`The key "${key}" is there twice.`, entries)
    seen.add(key)
  }
  return mappingOf(entries)
}

export function MapControl({
  label,
  value,
  onChange,
  disabled,
  secret,
}: ControlProps & { secret?: boolean }): ReactNode {
  const entries = (unfinishedIn(value)?.draft as Entry[] | undefined) ?? (isMapping(value) ? entriesOf(value) : [])
  return (
    <ItemRows<Entry>
      label={label}
      items={entries}
      blank={['', '']}
      disabled={disabled}
      onChange={(next) => onChange(mapOf(next))}
    >
      {([key, item], change, itemLabel) => (
        <>
          <TextControl
            label={`Key of ${itemLabel}`}
            value={keyText(key)}
            disabled={disabled}
            onChange={(next) => change([textOf(next), item])}
          />
          <TextControl
            label={`Value of ${itemLabel}`}
            value={item}
            secret={secret}
            disabled={disabled}
            onChange={(next) => change([key, next])}
          />
        </>
      )}
    </ItemRows>
  )
}
