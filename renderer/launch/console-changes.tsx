import { Fragment, type ReactNode } from 'react'
import type { Plan } from '../../shared/plan.ts'
import classes from './launch-dialog.module.css'

/** What the steps that run inside the console will change, which no list of hosts shows. */
export function ConsoleChanges({ plan }: { plan: Plan }): ReactNode {
  const steps = plan.steps.filter(({ type, details }) => type === 'internal' && details.length > 0)
  if (steps.length === 0) return null
  return (
    <section className={classes.changes} aria-label="Changes in the console" tabIndex={0}>
      <dl>
        {steps.map(({ id, title, details }) => (
          <Fragment key={id}>
            <dt className="muted">{title}</dt>
            <dd>{details.join(' ')}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  )
}
