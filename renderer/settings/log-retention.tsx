import { NativeSelect } from '@mantine/core'
import type { ReactNode } from 'react'
import { counted } from '../../shared/words.ts'
import { call, useApi, useCommand } from '../ui/api.ts'
import { confirm } from '../ui/confirm.tsx'

export function LogRetention(): ReactNode {
  const days = useApi('logs.retention', {}).data?.days ?? 0
  const keepAll = useCommand('logs.setRetention')
  const choices = [...new Set([0, 30, 90, 365, days])].map((count) => ({
    value: String(count),
    label: count ? counted(count, 'day') : 'For ever',
  }))
  function choose(count: number): void {
    if (count === 0) return keepAll.mutate({ days: null })
    void confirm({
      title: `Delete logs older than ${counted(count, 'day')}?`,
      text: 'They are deleted now, and each day from now on. The runs stay in the history.',
      confirmLabel: 'Delete old logs',
      danger: true,
      onConfirm: () => call('logs.setRetention', { days: count }),
    })
  }
  return (
    <NativeSelect
      aria-label="Keep logs"
      w={140}
      data={choices}
      value={String(days)}
      onChange={(event) => choose(Number(event.currentTarget.value))}
    />
  )
}
