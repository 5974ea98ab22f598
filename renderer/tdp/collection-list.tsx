import { ActionIcon, Anchor, Input, NativeSelect } from '@mantine/core'
import { IconArrowUp, IconX } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useApi } from '../ui/api.ts'
import { Notice } from '../ui/failure.tsx'
import classes from './tdp.module.css'

interface CollectionListProps {
  /** Bundle ids, in order. */
  value: number[]
  onChange: (value: number[]) => void
}

export function CollectionList({ value, onChange }: CollectionListProps): ReactNode {
  const loaded = useApi('bundles.list', {}).data?.filter(({ kind }) => kind === 'tdp')
  if (!loaded) return null
  if (loaded.length === 0) {
    return (
      <Notice tone="info" title="No TDP collection is loaded">
        <Anchor component={Link} to="/bundles" underline="always">
          Load each collection's folder
        </Anchor>{' '}
        first.
      </Notice>
    )
  }
  const labels = new Map(loaded.map(({ id, displayName, version }) => [id, `${displayName} ${version}`.trim()]))
  const others = [...labels].filter(([id]) => !value.includes(id)).map(([id, label]) => ({ value: String(id), label }))
  return (
    <Input.Wrapper
      label="Collections"
      description="Core first. A later one overrides the playbooks and defaults of an earlier one."
    >
      <ol className={classes.collections} aria-label="Collections">
        {value.map((id, place) => (
          <li key={id}>
            <span className="muted">{place + 1}</span>
            <span className="truncate" style={{ flex: 1 }}>
              {labels.get(id)}
            </span>
            {place > 0 && (
              <ActionIcon
                aria-label={`Move ${labels.get(id)} up`}
                onClick={() => onChange(value.toSpliced(place - 1, 2, id, value[place - 1]!))}
              >
                <IconArrowUp size={14} />
              </ActionIcon>
            )}
            <ActionIcon aria-label={`Remove ${labels.get(id)}`} onClick={() => onChange(value.toSpliced(place, 1))}>
              <IconX size={14} />
            </ActionIcon>
          </li>
        ))}
      </ol>
      {others.length > 0 && (
        <NativeSelect
          mt={6}
          aria-label="Add a collection"
          value=""
          data={[{ value: '', label: 'Add a collection…' }, ...others]}
          onChange={(event) => onChange([...value, Number(event.currentTarget.value)])}
        />
      )}
    </Input.Wrapper>
  )
}
