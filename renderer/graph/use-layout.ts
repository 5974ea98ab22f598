import { useEffect, useState } from 'react'
import type { Layout } from './geometry.ts'
import type { LayoutRequest } from './layout-worker.ts'

/** The latest finished layout. It takes no status, so progress can never move a box. */
export function useLayout({ dag, closedFolds, hideNoops, columns }: LayoutRequest): {
  layout?: Layout
  error?: string
} {
  const [result, setResult] = useState<{ layout?: Layout; error?: string }>({})
  useEffect(() => {
    const worker = new Worker(new URL('./layout-worker.ts', import.meta.url), { type: 'module' })
    worker.addEventListener('message', ({ data }: MessageEvent<Layout>) => setResult({ layout: data }))
    worker.addEventListener('error', () =>
      setResult({ error: 'This plan could not be drawn. The list shows its steps.' }),
    )
    worker.postMessage({ dag, closedFolds, hideNoops, columns } satisfies LayoutRequest)
    return () => worker.terminate()
  }, [dag, closedFolds, hideNoops, columns])
  return result
}
