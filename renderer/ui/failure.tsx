import { IconAlertCircle, IconAlertTriangle, IconInfoCircle } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { type Problem, toFailure } from '../../shared/problem.ts'
import classes from './failure.module.css'

const icons = { danger: IconAlertCircle, warning: IconAlertTriangle, info: IconInfoCircle }

interface NoticeProps {
  tone: keyof typeof icons
  title: ReactNode
  children?: ReactNode
}

export function Notice({ tone, title, children }: NoticeProps): ReactNode {
  const Icon = icons[tone]
  return (
    <div className={classes.notice} data-tone={tone} role={tone === 'danger' ? 'alert' : 'note'}>
      <Icon size={16} aria-hidden />
      <div>
        <div className={classes.title}>{title}</div>
        {children}
      </div>
    </div>
  )
}

/** A failed call with all its problems. Nothing is drawn while there is no error. */
export function Failure({ error }: { error: unknown }): ReactNode {
  if (!error) return null
  const { message, problems } = toFailure(error)
  return (
    <Notice tone="danger" title={message}>
      <ProblemList problems={problems} />
    </Notice>
  )
}

export function ProblemList({ problems }: { problems: readonly Problem[] }): ReactNode {
  if (problems.length === 0) return null
  return (
    <ul className={classes.problems} tabIndex={0} aria-label="Problems">
      {problems.map(({ file, line, field, message, remedy }, index) => (
        <li key={index}>
          <div className="mono muted">
            {[file && line ? `${file}:${line}` : file, field].filter(Boolean).join(' · ')}
          </div>
          <div>{message}</div>
          {remedy && <div className="muted">{remedy}</div>}
        </li>
      ))}
    </ul>
  )
}
