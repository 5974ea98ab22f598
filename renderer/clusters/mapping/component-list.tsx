import { Text } from '@mantine/core'
import { IconAlertTriangle } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { Violation } from '../../../shared/contract/mapping.ts'
import type { DraftedComponent } from './draft.ts'
import classes from './mapping.module.css'

interface ComponentListProps {
  components: readonly DraftedComponent[]
  violations: readonly Violation[]
  currentId: number
  onChoose: (componentId: number) => void
}

export function ComponentList({ components, violations, currentId, onChoose }: ComponentListProps): ReactNode {
  const faulty = new Set(violations.map(({ objectId }) => objectId))
  return (
    <nav className={classes.components} aria-label="Components">
      {[...Map.groupBy(components, ({ serviceId }) => serviceId)].map(([serviceId, members]) => (
        <div key={serviceId} role="group" aria-label={members[0]!.serviceName}>
          <h3 className="truncate">{members[0]!.serviceName}</h3>
          {members.map(({ id, key, displayName, stored, wanted }) => (
            <button
              key={id}
              type="button"
              className="sidebar-link"
              title={key}
              aria-current={id === currentId || undefined}
              onClick={() => onChoose(id)}
            >
              <span className={`${classes.name} truncate`}>{displayName}</span>
              {wanted.symmetricDifference(stored).size > 0 && (
                <Text span c="var(--accent)" fz="xs">
                  edited
                </Text>
              )}
              {faulty.has(id) && (
                <IconAlertTriangle size={14} color="var(--warning)" role="img" aria-label="Breaks a rule" />
              )}
              {wanted.size.toLocaleString('en')}
            </button>
          ))}
        </div>
      ))}
    </nav>
  )
}
