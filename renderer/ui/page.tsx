import { useDocumentTitle } from '@mantine/hooks'
import { IconChevronRight } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import { Fragment, type ReactNode } from 'react'
import classes from './page.module.css'

export interface PageLink {
  label: string
  to: string
}

export interface PageTab extends PageLink {
  active: boolean
  /** A count or a mark after the label. */
  badge?: ReactNode
}

interface PageProps {
  title: string
  /** The pages above this one, outermost first. */
  crumbs?: PageLink[]
  /** Beside the title: a status or badges. */
  status?: ReactNode
  actions?: ReactNode
  tabs?: PageTab[]
  /** A table or graph fills the page. Forms and prose go inside a `PageBody`. */
  children: ReactNode
}

export function Page({ title, crumbs = [], status, actions, tabs, children }: PageProps): ReactNode {
  useDocumentTitle(`${title} – Windlass`)
  return (
    <>
      <header className={classes.header}>
        {crumbs.map(({ label, to }) => (
          <Fragment key={to}>
            <Link to={to} activeOptions={{ exact: true }} className={`${classes.crumb} truncate link`}>
              {label}
            </Link>
            <IconChevronRight size={14} className="muted" aria-hidden />
          </Fragment>
        ))}
        <h1 className="truncate" title={title}>
          {title}
        </h1>
        <div className={classes.status}>{status}</div>
        <div className={classes.actions}>{actions}</div>
      </header>
      {tabs && (
        <nav className={classes.tabs} aria-label="Sections">
          {tabs.map(({ label, to, active, badge }) => (
            <Link key={to} to={to} activeOptions={{ exact: true }} data-current={active || undefined}>
              {label}
              {badge !== undefined && <span className="muted">{badge}</span>}
            </Link>
          ))}
        </nav>
      )}
      <div className="fill">{children}</div>
    </>
  )
}

/** A padded column that scrolls. */
export function PageBody({ width = 880, children }: { width?: number | string; children: ReactNode }): ReactNode {
  return (
    <div className={classes.body}>
      <div style={{ maxWidth: width }}>{children}</div>
    </div>
  )
}

interface SectionProps {
  title: string
  description?: ReactNode
  actions?: ReactNode
  children: ReactNode
}

export function Section({ title, description, actions, children }: SectionProps): ReactNode {
  return (
    <section className={classes.section} aria-label={title}>
      <header>
        <div>
          <h2>{title}</h2>
          {description && <div className="muted">{description}</div>}
        </div>
        <div className={classes.actions}>{actions}</div>
      </header>
      {children}
    </section>
  )
}
