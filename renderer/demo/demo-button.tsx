import { Button } from '@mantine/core'
import { IconPlayerPlay } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { useRouter } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { call } from '../ui/api.ts'
import { notifyFailure } from '../ui/notify.tsx'
import { runPath } from '../ui/paths.ts'

/** Sets the demo up, launches its first part and shows it running. */
export function DemoButton(): ReactNode {
  const router = useRouter()
  const { mutate, isPending } = useMutation({
    async mutationFn() {
      const { parts } = await call('demo.setUp', {})
      const { runId } = await call('runs.launch', { request: parts[0]!.launch })
      await router.navigate({ to: runPath(runId) })
    },
    onError: notifyFailure,
  })
  return (
    <Button
      size="sm"
      variant="default"
      leftSection={<IconPlayerPlay size={14} />}
      loading={isPending}
      onClick={() => mutate()}
    >
      Run the demo
    </Button>
  )
}
