import { ActionIcon, Button } from '@mantine/core'
import { IconArrowUp, IconPlus, IconX } from '@tabler/icons-react'
import { type ReactNode, useRef } from 'react'
import { flushSync } from 'react-dom'
import classes from './controls.module.css'

interface ItemRowsProps<Item> {
  label: string
  items: readonly Item[]
  onChange: (items: Item[]) => void
  blank: Item
  disabled?: boolean
  children: (item: Item, change: (item: Item) => void, itemLabel: string) => ReactNode
}

/** Rows that can be added, moved and removed. */
export function ItemRows<Item>({ label, items, onChange, blank, disabled, children }: ItemRowsProps<Item>): ReactNode {
  const rows = useRef<HTMLDivElement>(null)

  function add(): void {
    flushSync(() => onChange([...items, blank]))
    rows.current?.children[items.length]?.querySelector('input')?.focus()
  }

  return (
    <div ref={rows} className={classes.stack} role="group" aria-label={label}>
      {items.map((item, index) => {
        const itemLabel = `${label} ${index + 1}`
        return (
          <div key={index} className={classes.item}>
            {children(item, (next) => onChange(items.with(index, next)), itemLabel)}
            <ActionIcon
              aria-label={`Move ${itemLabel} up`}
              title="Move up"
              style={{ visibility: disabled || index === 0 ? 'hidden' : undefined }}
              onClick={() => onChange(items.toSpliced(index - 1, 2, item, items[index - 1]!))}
            >
              <IconArrowUp size={14} />
            </ActionIcon>
            <ActionIcon
              aria-label={`Remove ${itemLabel}`}
              title="Remove"
              disabled={disabled}
              onClick={() => onChange(items.toSpliced(index, 1))}
            >
              <IconX size={14} />
            </ActionIcon>
          </div>
        )
      })}
      <div>
        <Button
          variant="default"
          aria-label={`Add to ${label}`}
          leftSection={<IconPlus size={14} />}
          disabled={disabled}
          onClick={add}
        >
          Add
        </Button>
      </div>
    </div>
  )
}
