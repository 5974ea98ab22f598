import type { ReactNode } from 'react'
import type { Licence } from '../../shared/contract/licences.ts'
import classes from './licence-text.module.css'

export function LicenceText({ licence: { displayName, text } }: { licence: Licence }): ReactNode {
  return (
    <div className={`mono ${classes.text}`} role="region" aria-label={`Licence of ${displayName}`} tabIndex={0}>
      {text}
    </div>
  )
}
