import { useQueries } from '@tanstack/react-query'
import type { Input } from '../../shared/contract/index.ts'
import type { MatrixRow } from '../../shared/log.ts'
import { call } from '../ui/api.ts'

const PAGE = 50

export type MatrixFilter = Pick<Input<'logs.matrix'>, 'jobId' | 'search' | 'statuses'>

/** Fetches only the pages that hold the hosts from `first` to `last`. */
export function useMatrixRows(
  filter: MatrixFilter,
  first: number,
  last: number,
): (index: number) => MatrixRow | undefined {
  const firstPage = Math.floor(first / PAGE)
  const pages = useQueries({
    queries: Array.from({ length: Math.floor(last / PAGE) - firstPage + 1 }, (_, page) => {
      const input = { ...filter, offset: (firstPage + page) * PAGE, limit: PAGE }
      return { queryKey: ['logs.matrix', input], queryFn: () => call('logs.matrix', input), gcTime: 10_000 }
    }),
  })
  return (index) => pages[Math.floor(index / PAGE) - firstPage]?.data?.hosts[index % PAGE]
}
