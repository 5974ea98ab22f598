import { Button } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { type ReactNode, useState } from 'react'
import type { EffectiveVariable } from '../../shared/contract/inventory.ts'
import { useApi } from '../ui/api.ts'
import { DetailPane } from '../ui/detail-pane.tsx'
import { FilterInput } from '../ui/filter-input.tsx'
import { Loaded } from '../ui/loaded.tsx'
import classes from './inventory.module.css'
import { VariablesDialog } from './variables-dialog.tsx'

const MOST_SHOWN = 300

function originOf({ file, owner }: EffectiveVariable['overrides'][number]): string {
  return file ?? (owner.type === 'host' ? 'the host itself' : `group ${owner.name}`)
}

function Variables({ variables }: { variables: EffectiveVariable[] }): ReactNode {
  const [filter, setFilter] = useState('')
  const matching = variables.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase()))
  if (variables.length === 0) return <div className="muted">Neither this host nor its groups set any variable.</div>
  return (
    <>
      <FilterInput label="Filter variables" value={filter} onChange={setFilter} />
      <ul className={classes.variables} aria-label="Effective variables">
        {matching.slice(0, MOST_SHOWN).map((variable) => (
          <li key={variable.name}>
            <div>
              <strong className="mono">{variable.name}</strong>
              <span className="muted">from {originOf(variable)}</span>
            </div>
            <pre className="mono">{variable.value}</pre>
            {variable.overrides.map((loser, index) => (
              <p key={index} className="muted truncate" title={loser.value}>
                overrides {originOf(loser)}: <span className="mono">{loser.value}</span>
              </p>
            ))}
          </li>
        ))}
      </ul>
      {matching.length > MOST_SHOWN && (
        <div className="muted">Filter to see the other {matching.length - MOST_SHOWN}.</div>
      )}
    </>
  )
}

export function HostVariables({
  clusterId,
  host,
  onClose,
}: {
  clusterId: number
  host: string
  onClose: () => void
}): ReactNode {
  const effective = useApi('inventory.effective', { clusterId, host })
  const [editing, editor] = useDisclosure()
  const edit = (
    <Button variant="default" onClick={editor.open}>
      Edit host variables
    </Button>
  )
  return (
    <DetailPane title={host} width={400} onClose={onClose} actions={edit}>
      <Loaded query={effective}>{(variables) => <Variables variables={variables} />}</Loaded>
      {editing && <VariablesDialog clusterId={clusterId} owner={{ type: 'host', name: host }} onClose={editor.close} />}
    </DetailPane>
  )
}
