import { Button } from '@mantine/core'
import { IconArrowDown, IconCircleX, IconCopy, IconDownload, IconFold, IconFoldDown } from '@tabler/icons-react'
import { type ReactNode, useMemo, useState } from 'react'
import type { Output } from '../../shared/contract/index.ts'
import type { LogTask } from '../../shared/log.ts'
import { hasEnded } from '../../shared/status.ts'
import { useApi } from '../ui/api.ts'
import { Loaded } from '../ui/loaded.tsx'
import { notifyFailure } from '../ui/notify.tsx'
import { copyLog, saveLog } from './export-log.ts'
import { type LogFilter, LogFilters } from './log-filters.tsx'
import { LogRows } from './log-rows.tsx'
import { LogSearch } from './log-search.tsx'
import classes from './log-view.module.css'
import { foldedSpans, printedTasks, shownRows } from './shown-rows.ts'
import { Tool } from './tool.tsx'
import { useLogScroll } from './use-log-scroll.ts'

interface LogViewProps {
  jobId: number
  /** A row to show and mark. Without one, the log opens at its end and follows it. */
  row?: number
}

/** Tasks are folded as `all` says, apart from the exceptions, so that "fold all" also holds for tasks yet to come. */
interface Folds {
  all: boolean
  exceptions: ReadonlySet<number>
}

function isFolded({ all, exceptions }: Folds, task: LogTask): boolean {
  return all !== exceptions.has(task.position)
}

function toggled(folds: Folds, task: LogTask): Folds {
  return { ...folds, exceptions: folds.exceptions.symmetricDifference(new Set([task.position])) }
}

/** A job's log, live and of any size. It fills a flex column. */
export function LogView({ jobId, row }: LogViewProps): ReactNode {
  const info = useApi('logs.info', { jobId })
  return <Loaded query={info}>{(data) => <OpenLog key={jobId} jobId={jobId} row={row} {...data} />}</Loaded>
}

function OpenLog({ jobId, row, rowCount, status, firstFailure }: LogViewProps & Output<'logs.info'>): ReactNode {
  const [filter, setFilter] = useState<LogFilter>({})
  const [folds, setFolds] = useState<Folds>({ all: false, exceptions: new Set() })
  const [sought, setSought] = useState('')
  const [marked, setMarked] = useState<number>()
  const [rowAsked, setRowAsked] = useState<number>()
  const allTasks = useApi('logs.tasks', { jobId }).data
  const tasks = useMemo(() => printedTasks(allTasks ?? []), [allTasks])
  const isFiltered = filter.host !== undefined || filter.statuses !== undefined
  const filtered = useApi('logs.filter', isFiltered ? { jobId, ...filter } : null, { keepPrevious: isFiltered }).data
  const shown = useMemo(
    () =>
      shownRows(
        filtered ?? [[0, rowCount]],
        foldedSpans(tasks, (task) => isFolded(folds, task)),
      ),
    [filtered, rowCount, tasks, folds],
  )
  const scroll = useLogScroll(shown.length)

  /** A row that a filter or a fold hides is shown by lifting them. */
  function reveal(target: number): void {
    setMarked(target)
    if (shown.has(target)) return scroll.goTo(shown.positionOf(target))
    setFilter({})
    setFolds({ all: false, exceptions: new Set() })
    scroll.goTo(target)
  }
  if (row !== rowAsked) {
    setRowAsked(row)
    if (row !== undefined) reveal(row)
  }

  function toggle(task: LogTask): void {
    scroll.pause()
    setFolds(toggled(folds, task))
  }

  const whyEmpty =
    rowCount > 0
      ? 'No line matches the filter.'
      : hasEnded(status)
        ? 'This job printed nothing.'
        : 'Waiting for output…'
  return (
    <div className="fill">
      <div className={`toolbar ${classes.toolbar}`}>
        <LogSearch
          jobId={jobId}
          rowCount={rowCount}
          text={sought}
          onChange={setSought}
          marked={marked}
          onReveal={reveal}
        />
        {tasks.length > 0 && <LogFilters jobId={jobId} tasks={tasks} filter={filter} onChange={setFilter} />}
        {firstFailure !== null && (
          <Button
            variant="subtle"
            color="red"
            leftSection={<IconCircleX size={14} aria-hidden />}
            onClick={() => reveal(firstFailure)}
          >
            First failure
          </Button>
        )}
        <div className={classes.tools}>
          <Button
            variant={scroll.following ? 'light' : 'subtle'}
            color={scroll.following ? undefined : 'gray'}
            leftSection={<IconArrowDown size={14} aria-hidden />}
            aria-pressed={scroll.following}
            onClick={scroll.following ? scroll.pause : scroll.follow}
          >
            Follow
          </Button>
          {tasks.length > 0 && (
            <Tool
              label={folds.all ? 'Unfold all tasks' : 'Fold all tasks'}
              icon={folds.all ? IconFoldDown : IconFold}
              onClick={() => setFolds({ all: !folds.all, exceptions: new Set() })}
            />
          )}
          <Tool
            label="Copy the lines shown"
            icon={IconCopy}
            disabled={shown.length === 0}
            onClick={() => void copyLog(jobId, shown).catch(notifyFailure)}
          />
          <Tool
            label="Save the whole log"
            icon={IconDownload}
            disabled={rowCount === 0}
            onClick={() => void saveLog(jobId).catch(notifyFailure)}
          />
        </div>
      </div>
      <div className={`fill ${classes.body}`}>
        <LogRows
          jobId={jobId}
          shown={shown}
          scroll={scroll}
          tasks={tasks}
          isFolded={(task) => isFolded(folds, task)}
          onToggle={toggle}
          sought={sought}
          marked={marked}
        />
        {shown.length === 0 && <p className={classes.empty}>{whyEmpty}</p>}
      </div>
    </div>
  )
}
