import { IconChevronDown, IconChevronRight } from '@tabler/icons-react'
import { memo, type ReactNode } from 'react'
import type { LogTask } from '../../shared/log.ts'
import { taskStatus } from '../../shared/status.ts'
import { Status, statusLooks } from '../ui/status.tsx'
import { formatDuration } from '../ui/time-format.ts'
import classes from './log-view.module.css'
import { segmentsOf } from './segments.ts'

/** Ansible pads its headings with stars to the width of a terminal. */
const PADDING = / \*{3,}(?=\n)/

export const LogText = memo(function LogText({ text, sought }: { text: string; sought: string }): ReactNode {
  return segmentsOf(text, sought).map(({ text: part, colour, bold, matched }, index) => {
    const Tag = matched ? 'mark' : 'span'
    return (
      <Tag key={index} data-colour={colour} data-bold={bold || undefined}>
        {part}
      </Tag>
    )
  })
})

interface TaskHeadingProps {
  task: LogTask
  text: string
  sought: string
  folded: boolean
  onToggle: () => void
}

export function TaskHeading({ task, text, sought, folded, onToggle }: TaskHeadingProps): ReactNode {
  const Chevron = folded ? IconChevronRight : IconChevronDown
  const statuses = folded ? taskStatus.options.filter((status) => task.counts[status]) : []
  return (
    <>
      <button
        type="button"
        className={classes.fold}
        aria-expanded={!folded}
        aria-label={`Results of ${task.name}`}
        onClick={onToggle}
      >
        <Chevron size={14} aria-hidden />
      </button>
      <strong>
        <LogText text={text.replace(PADDING, '')} sought={sought} />
      </strong>
      <span className={classes.summary}>
        {task.endedAt !== null && <span>{formatDuration(task.endedAt - task.startedAt)}</span>}
        {statuses.map((status) => (
          <Status
            key={status}
            status={status}
            label={`${task.counts[status]} ${statusLooks[status].word.toLowerCase()}`}
          />
        ))}
      </span>
    </>
  )
}
