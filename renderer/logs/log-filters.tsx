import { Select } from '@mantine/core'
import type { ReactNode } from 'react'
import type { LogTask } from '../../shared/log.ts'
import { taskStatus, type TaskStatus } from '../../shared/status.ts'
import { useApi } from '../ui/api.ts'
import { statusLooks } from '../ui/status.tsx'
import classes from './log-view.module.css'

export interface LogFilter {
  host?: string
  statuses?: TaskStatus[]
}

interface LogFiltersProps {
  jobId: number
  tasks: readonly LogTask[]
  filter: LogFilter
  onChange: (filter: LogFilter) => void
}

export function LogFilters({ jobId, tasks, filter, onChange }: LogFiltersProps): ReactNode {
  const hosts = useApi('logs.hosts', { jobId }).data ?? []
  const chosen = filter.statuses?.[0] ?? null
  const statuses = taskStatus.options.filter((status) => status === chosen || tasks.some((task) => task.counts[status]))
  return (
    <>
      <Select
        className={classes.filter}
        aria-label="Filter by host"
        placeholder="All hosts"
        searchable
        clearable
        clearButtonProps={{ 'aria-label': 'Show all hosts' }}
        limit={100}
        nothingFoundMessage="No such host"
        data={hosts}
        value={filter.host ?? null}
        onChange={(host) => onChange({ ...filter, host: host ?? undefined })}
      />
      <Select<TaskStatus>
        className={classes.filter}
        aria-label="Filter by result"
        placeholder="All results"
        clearable
        clearButtonProps={{ 'aria-label': 'Show all results' }}
        data={statuses.map((status) => ({ value: status, label: statusLooks[status].word }))}
        value={chosen}
        onChange={(status) => onChange({ ...filter, statuses: status ? [status] : undefined })}
      />
    </>
  )
}
