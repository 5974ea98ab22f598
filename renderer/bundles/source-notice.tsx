import { Button } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { call } from '../ui/api.ts'
import { Notice } from '../ui/failure.tsx'
import { startLoading } from './loading.ts'

/** Says when a bundle's folder has been edited since it was loaded, and offers to reload it. */
export function SourceNotice({ bundleId }: { bundleId: number }): ReactNode {
  // Edits happen in another program, so no event tells of them.
  const { data } = useQuery({
    queryKey: ['bundles.sourceState', { bundleId }],
    queryFn: () => call('bundles.sourceState', { bundleId }),
    staleTime: 0,
    refetchOnWindowFocus: true,
  })
  if (data?.state !== 'changed') return null
  return (
    <Notice tone="warning" title="The bundle's folder has changed">
      <div>Runs use the copy that was loaded. Reloading keeps clusters and their configuration.</div>
      <Button mt={6} variant="default" onClick={() => startLoading({ bundleId })}>
        Reload
      </Button>
    </Notice>
  )
}
