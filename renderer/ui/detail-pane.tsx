import { CloseButton } from '@mantine/core'
import { useHotkeys } from '@mantine/hooks'
import { Fragment, type ReactNode } from 'react'
import classes from './detail-pane.module.css'

/** A table or graph with a `DetailPane` on its right. */
export function WithDetail({ detail, children }: { detail: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className={classes.split}>
      <div className="fill">{children}</div>
      {detail}
    </div>
  )
}

interface DetailPaneProps {
  title: string
  onClose: () => void
  actions?: ReactNode
  width?: number
  children: ReactNode
}

export function DetailPane({ title, onClose, actions, width = 340, children }: DetailPaneProps): ReactNode {
  // While a dialog or menu is open, Escape belongs to it.
  useHotkeys([['Escape', () => document.querySelector('[role=dialog], [role=menu]') ?? onClose()]])
  return (
    <aside className={classes.pane} style={{ width }} aria-label={title}>
      <header className="toolbar">
        <h2 className="truncate" title={title}>
          {title}
        </h2>
        {actions}
        <CloseButton aria-label="Close details" onClick={onClose} />
      </header>
      <div className={classes.content}>{children}</div>
    </aside>
  )
}

/** Labelled values. One that is null or undefined is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className={classes.facts}>
      {Object.entries(facts)
        .filter(([, value]) => value !== null && value !== undefined)
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  )
}
