import { ActionIcon } from '@mantine/core'
import { IconDots, IconFilterOff } from '@tabler/icons-react'
import { type ReactNode, use } from 'react'
import type { Step } from '../../shared/plan.ts'
import { listed } from '../../shared/words.ts'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Status, statusLooks } from '../ui/status.tsx'
import { formatDuration } from '../ui/time-format.ts'
import { useNow } from '../ui/time.tsx'
import classes from './graph.module.css'
import { durationOf, type Progress, reachOf, statusOf, stepTypeNames } from './progress.ts'
import { type Scene, SceneContext } from './scene.ts'

/** The plan as a list or, with a bar for each step's time, as a timeline. */
export function StepTable({ steps, timeline }: { steps: readonly Step[]; timeline: boolean }): ReactNode {
  const scene = use(SceneContext)!
  const { progress, badge } = scene
  const now = useNow(progress?.values().some(({ status }) => status === 'running') ? 1000 : null)
  const columns: Column<Step>[] = [
    {
      header: 'Step',
      width: '2fr',
      value: (step) => step.title,
      cell: (step) => (
        <>
          <span className="truncate" title={step.title}>
            {step.title}
          </span>
          {badge?.([step.id])}
        </>
      ),
    },
    ...(progress ? progressColumns(progress, now) : []),
    ...(progress && timeline ? [barColumn(progress, now)] : planColumns),
    ...(steps.some(scene.hasMenu) ? [menuColumn(scene)] : []),
  ]
  return (
    <DataTable
      label="Steps"
      rows={steps}
      columns={columns}
      rowKey={(step) => step.id}
      onOpen={(step) => scene.select(step.id)}
      activeKey={scene.selectedId}
      toolbar={false}
      empty={<EmptyState icon={IconFilterOff} title="No steps to show" />}
    />
  )
}

const planColumns: Column<Step>[] = [
  { header: 'Type', width: 120, value: (step) => stepTypeNames[step.type] },
  { header: 'Reach', width: 140, value: (step) => step.hosts.length, cell: reachOf },
  { header: 'Hosts', width: '2fr', mono: true, value: (step) => listed(step.hosts) },
]

function progressColumns(progress: Progress, now: number): Column<Step>[] {
  const duration = (step: Step): number | null => durationOf(progress.get(step.id), now)
  return [
    {
      header: 'Status',
      width: 160,
      value: (step) => statusOf(progress, step.id),
      cell: (step) => <Status status={statusOf(progress, step.id)} />,
    },
    {
      header: 'Duration',
      width: 104,
      align: 'right',
      value: duration,
      cell: (step) => duration(step) !== null && formatDuration(duration(step)!),
    },
  ]
}

function barColumn(progress: Progress, now: number): Column<Step> {
  const started = [...progress.values()].filter((step) => step.startedAt !== null)
  const start = Math.min(...started.map((step) => step.startedAt!))
  const span = Math.max(start + 1, ...started.map((step) => step.endedAt ?? now)) - start
  return {
    header: started.length > 0 ? `Timeline of ${formatDuration(span)}` : 'Timeline',
    width: '4fr',
    cell: ({ id }) => {
      const step = progress.get(id)
      if (!step?.startedAt) return null
      const style = {
        marginLeft: `${((step.startedAt - start) / span) * 99}%`,
        width: `${(durationOf(step, now)! / span) * 99}%`,
        background: statusLooks[step.status].colour,
      }
      return (
        <span className={classes.bar} style={style} title={`Started after ${formatDuration(step.startedAt - start)}`} />
      )
    },
  }
}

function menuColumn({ hasMenu, openMenu }: Scene): Column<Step> {
  return {
    header: 'Menu',
    hideHeader: true,
    width: 40,
    cell: (step) =>
      hasMenu(step) && (
        <ActionIcon
          size="sm"
          aria-label={`Menu of ${step.title}`}
          onClick={({ currentTarget }) => openMenu(step, currentTarget.getBoundingClientRect())}
        >
          <IconDots size={14} />
        </ActionIcon>
      ),
  }
}
