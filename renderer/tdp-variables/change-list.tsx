import type { ReactNode } from 'react'
import type { FileChange } from '../../shared/contract/tdp-variables.ts'
import { listed } from '../../shared/words.ts'
import classes from './variables.module.css'

export function ChangeList({ changes }: { changes: FileChange[] }): ReactNode {
  if (changes.length === 0) return <div className="muted">No file changes.</div>
  return (
    <ul className={classes.reasons} aria-label="Changes">
      {changes.map(({ file, change, keys }) => (
        <li key={file}>
          <span className="mono">{file}</span> is {change}
          <div className="muted">{listed(keys, 6) || 'No value differs.'}</div>
        </li>
      ))}
    </ul>
  )
}
