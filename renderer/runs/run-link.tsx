import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { runPath } from '../ui/paths.ts'

export function RunLink({ runId }: { runId: number | null | undefined }): ReactNode {
  if (!runId) return null
  return (
    <Link to={runPath(runId)} className="link">
      Open run #{runId}
    </Link>
  )
}
