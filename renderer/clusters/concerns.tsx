import { Anchor } from '@mantine/core'
import { IconAlertTriangle, IconFlag, IconLock } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { concern, type Concern, type ConcernCounts, describeCounts } from '../../shared/concerns.ts'
import type { MaintenanceMode } from '../../shared/model.ts'
import { counted } from '../../shared/words.ts'
import { MaintenanceBadge, maintenanceWords } from '../maintenance/maintenance-badge.tsx'
import { useCommand } from '../ui/api.ts'
import type { Column } from '../ui/data-table.tsx'
import { objectPath, runPath } from '../ui/paths.ts'
import classes from './concerns.module.css'

const SHOWN_AT_FIRST = 20

const looks = {
  issue: { word: 'Issue', Icon: IconAlertTriangle, color: 'var(--warning)' },
  lock: { word: 'Lock', Icon: IconLock, color: 'var(--info)' },
  flag: { word: 'Flag', Icon: IconFlag, color: 'var(--text-muted)' },
}

const remedies: Record<Concern['remedy']['tab'], string> = {
  overview: 'Open',
  services: 'Add services',
  mapping: 'Edit the mapping',
  configuration: 'Configure',
  imports: 'Choose imports',
  runs: 'See the run',
}

function Mark({ kind, text, iconOnly }: { kind: Concern['kind']; text: string; iconOnly?: boolean }): ReactNode {
  const { Icon, color } = looks[kind]
  return (
    <span
      className={classes.mark}
      style={{ color }}
      {...(iconOnly && { role: 'img', 'aria-label': text, title: text })}
    >
      <Icon size={14} aria-hidden />
      {!iconOnly && text}
    </span>
  )
}

export function ConcernMarks({ counts, iconOnly }: { counts: ConcernCounts; iconOnly?: boolean }): ReactNode {
  return concern.shape.kind.options
    .filter((kind) => counts[kind] > 0)
    .map((kind) => <Mark key={kind} kind={kind} text={counted(counts[kind], kind)} iconOnly={iconOnly} />)
}

export const concernsColumn: Column<{ concerns: ConcernCounts; maintenance?: MaintenanceMode | null }> = {
  header: 'Concerns',
  width: 160,
  value: ({ concerns, maintenance }) => `${maintenanceWords(maintenance)} ${describeCounts(concerns)}`.trim(),
  cell: ({ concerns, maintenance }) => (
    <>
      <MaintenanceBadge mode={maintenance} />
      <ConcernMarks counts={concerns} />
    </>
  ),
}

/** Each concern with a link to its remedy. Those raised elsewhere than on `objectId` name their owner. */
export function ConcernList({ concerns, objectId }: { concerns: Concern[]; objectId: number }): ReactNode {
  const [most, setMost] = useState(SHOWN_AT_FIRST)
  const lower = useCommand('flags.lower')
  return (
    <ul className={classes.list} aria-label="Concerns">
      {concerns.slice(0, most).map(({ kind, name, owner, reason, remedy, runId }, index) => (
        <li key={index}>
          <Mark kind={kind} text={looks[kind].word} />
          <span className={classes.reason}>
            {owner.id !== objectId && <b>{owner.name}: </b>}
            {reason}
          </span>
          {(remedy.object.id !== objectId || remedy.tab !== 'overview') && (
            <Anchor component={Link} to={runId === null ? objectPath(remedy.object, remedy.tab) : runPath(runId)}>
              {remedies[remedy.tab]}
            </Anchor>
          )}
          {kind === 'flag' && runId === null && (
            <Anchor component="button" type="button" onClick={() => lower.mutate({ objectId: owner.id, name })}>
              Lower
            </Anchor>
          )}
        </li>
      ))}
      {concerns.length > most && (
        <li>
          <Anchor component="button" type="button" onClick={() => setMost(most * 4)}>
            Show more ({(concerns.length - most).toLocaleString('en')} left)
          </Anchor>
        </li>
      )}
    </ul>
  )
}
