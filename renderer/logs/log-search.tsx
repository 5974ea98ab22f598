import { TextInput } from '@mantine/core'
import { useHotkeys, useThrottledValue } from '@mantine/hooks'
import { IconChevronDown, IconChevronUp, IconSearch } from '@tabler/icons-react'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { type KeyboardEvent, type ReactNode, useRef } from 'react'
import { counted } from '../../shared/words.ts'
import { call } from '../ui/api.ts'
import classes from './log-view.module.css'
import { firstWhere } from './shown-rows.ts'
import { Tool } from './tool.tsx'

const TYPING_MS = 200
/** A log that grows is searched again this often. */
const GROWING_MS = 2000

interface LogSearchProps {
  jobId: number
  rowCount: number
  text: string
  onChange: (text: string) => void
  marked: number | undefined
  onReveal: (row: number) => void
}

export function LogSearch({ jobId, rowCount, text, onChange, marked, onReveal }: LogSearchProps): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  useHotkeys([['mod+F', () => input.current?.select()]], [])
  const sought = useThrottledValue(text, TYPING_MS)
  const searchedRows = useThrottledValue(rowCount, GROWING_MS)
  const { data, error } = useQuery({
    queryKey: ['logs.search', { jobId, text: sought, searchedRows }],
    queryFn: () => (sought === '' ? null : call('logs.search', { jobId, text: sought })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
  const matches = text === '' ? null : data
  const rows = matches?.rows ?? []
  const next = firstWhere(rows, (row) => row > (marked ?? -1))
  const onMatch = marked !== undefined && rows[next - 1] === marked

  function move(direction: 1 | -1): void {
    const row = rows.at((direction === 1 ? next : next - (onMatch ? 2 : 1)) % rows.length)
    if (row !== undefined) onReveal(row)
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') move(event.shiftKey ? -1 : 1)
    if (event.key === 'Escape') onChange('')
  }

  const tally =
    matches &&
    (onMatch
      ? `${next.toLocaleString('en')} of ${matches.count.toLocaleString('en')}`
      : counted(matches.count, 'match', 'matches'))
  return (
    <>
      <TextInput
        ref={input}
        className={classes.search}
        aria-label="Search the log"
        placeholder="Search the log"
        maxLength={500}
        value={text}
        onChange={(event) => onChange(event.currentTarget.value)}
        onKeyDown={onKeyDown}
        leftSection={<IconSearch size={14} aria-hidden />}
      />
      {text !== '' && (
        <>
          <span className={classes.tally} role="status">
            {error?.message ?? tally}
          </span>
          <Tool label="Previous match" icon={IconChevronUp} disabled={rows.length === 0} onClick={() => move(-1)} />
          <Tool label="Next match" icon={IconChevronDown} disabled={rows.length === 0} onClick={() => move(1)} />
        </>
      )}
    </>
  )
}
