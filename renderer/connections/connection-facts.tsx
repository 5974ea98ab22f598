import type { ReactNode } from 'react'
import type { Connection, ConnectionView } from '../../shared/connection.ts'
import { Facts } from '../ui/detail-pane.tsx'
import { connectionLabels } from '../../shared/connection-labels.ts'

/** What is set, or `empty` when nothing is. */
export function ConnectionFacts({ view, empty }: { view: ConnectionView; empty: string }): ReactNode {
  const values: Connection = { ...view.settings, ...Object.fromEntries(view.secrets.map((name) => [name, 'Stored'])) }
  const facts = Object.entries(connectionLabels).flatMap(([name, label]): [string, ReactNode][] => {
    const value = values[name as keyof Connection]
    if (value === undefined) return []
    return [
      [
        label,
        typeof value === 'boolean' ? (
          value ? (
            'Yes'
          ) : (
            'No'
          )
        ) : (
          <span key={name} className="mono">
            {value}
          </span>
        ),
      ],
    ]
  })
  return facts.length > 0 ? <Facts facts={Object.fromEntries(facts)} /> : <div className="muted">{empty}</div>
}
