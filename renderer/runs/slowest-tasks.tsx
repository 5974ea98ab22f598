import { Button, Modal } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconHourglass } from '@tabler/icons-react'
import { useMemo, type ReactNode } from 'react'
import type { SlowTask } from '../../shared/contract/timing.ts'
import type { Plan } from '../../shared/plan.ts'
import { useApi } from '../ui/api.ts'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { formatDuration } from '../ui/time-format.ts'
import type { LogPlace } from './step-dock.tsx'

interface SlowestTasksProps {
  runId: number
  plan: Plan
  onShow: (place: LogPlace) => void
}

function columnsFor({ steps }: Plan): Column<SlowTask>[] {
  const titles = new Map(steps.map(({ id, title }) => [id, title]))
  return [
    { header: 'Task', value: ({ name }) => name, width: '3fr' },
    { header: 'Step', value: ({ stepId }) => titles.get(stepId), width: '2fr' },
    {
      header: 'Took',
      value: ({ milliseconds }) => milliseconds,
      cell: ({ milliseconds }) => formatDuration(milliseconds),
      width: 100,
      align: 'right',
    },
  ]
}

export function SlowestTasks({ runId, plan, onShow }: SlowestTasksProps): ReactNode {
  const [opened, { open, close }] = useDisclosure()
  const { data, error } = useApi('runs.slowestTasks', opened ? { runId } : null)
  const columns = useMemo(() => columnsFor(plan), [plan])
  return (
    <>
      <Button variant="subtle" size="compact-xs" onClick={open}>
        Slowest tasks
      </Button>
      <Modal opened={opened} onClose={close} title="The slowest tasks of this run" size={760}>
        <DataTable
          label="Tasks"
          rows={data}
          error={error}
          columns={columns}
          rowKey={({ jobId, row }) => `${jobId}:${row}`}
          height={420}
          onOpen={(task) => {
            close()
            onShow(task)
          }}
          empty={<EmptyState icon={IconHourglass} title="No task has ended yet" />}
        />
      </Modal>
    </>
  )
}
