import { useParams } from '@tanstack/react-router'
import type { ObjectRef } from '../../shared/model.ts'

export function objectPath({ id, type }: Pick<ObjectRef, 'id' | 'type'>, tab?: string): string {
  return `/${type === 'cluster' ? 'clusters' : 'objects'}/${id}${tab ? `/${tab}` : ''}`
}

export function runPath(runId: number): string {
  return `/runs/${runId}`
}

/** The `$id` and `$tab` of the current path. */
export function usePathParams(): { id: number; tab: string | undefined } {
  const { id, tab }: { id?: string; tab?: string } = useParams({ strict: false })
  return { id: Number(id), tab }
}
