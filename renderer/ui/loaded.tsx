import { Box, Center, Loader } from '@mantine/core'
import type { ReactNode } from 'react'
import { Failure } from './failure.tsx'

/** What stands in for an answer that is on its way or was refused. */
export function Pending({ error }: { error?: unknown }): ReactNode {
  if (error)
    return (
      <Box p="md">
        <Failure error={error} />
      </Box>
    )
  return (
    <Center flex={1} p="xl">
      <Loader color="gray" role="status" aria-label="Loading" />
    </Center>
  )
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: unknown }
  children: (data: Data) => ReactNode
}

export function Loaded<Data>({ query: { data, error }, children }: LoadedProps<Data>): ReactNode {
  return data === undefined || error ? <Pending error={error} /> : children(data)
}
