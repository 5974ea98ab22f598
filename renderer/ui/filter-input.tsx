import { CloseButton, Kbd, TextInput } from '@mantine/core'
import { useHotkeys } from '@mantine/hooks'
import { IconSearch } from '@tabler/icons-react'
import { type KeyboardEvent, type ReactNode, useRef } from 'react'

interface FilterInputProps {
  label: string
  value: string
  onChange: (value: string) => void
  /** Enter or the down arrow moves on to the results. */
  onEnter?: () => void
  width?: number
}

/** `/` focuses it and Escape clears it. */
export function FilterInput({ label, value, onChange, onEnter, width = 240 }: FilterInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  useHotkeys([['/', () => input.current?.focus()]])

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') onChange('')
    if (event.key !== 'Enter' && event.key !== 'ArrowDown') return
    event.preventDefault()
    onEnter?.()
  }

  return (
    <TextInput
      ref={input}
      w={width}
      aria-label={label}
      placeholder={label}
      value={value}
      data-mantine-stop-propagation={value !== '' || undefined}
      onChange={(event) => {
        // Filtering is no edit of the form around it.
        event.stopPropagation()
        onChange(event.currentTarget.value)
      }}
      onKeyDown={onKeyDown}
      leftSection={<IconSearch size={14} aria-hidden />}
      rightSection={
        value ? (
          <CloseButton size="sm" aria-label="Clear" onClick={() => onChange('')} />
        ) : (
          <Kbd size="xs" aria-hidden>
            /
          </Kbd>
        )
      }
    />
  )
}
