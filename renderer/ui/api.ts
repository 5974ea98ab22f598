import {
  keepPreviousData,
  QueryClient,
  skipToken,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query'
import type { Bridge } from '../../shared/bridge.ts'
import type { Input, MethodName, Output } from '../../shared/contract/index.ts'
import { unwrap } from '../../shared/problem.ts'
import { notifyFailure } from './notify.tsx'

declare global {
  interface Window {
    windlass: Bridge
  }
}

// An answer holds until a change event outdates it, and a machine with no network is the normal case.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, retry: false, networkMode: 'always', refetchOnWindowFocus: false },
    mutations: { networkMode: 'always', gcTime: 0 },
  },
})

/** Calls a method, and throws a `Refusal` if it fails. */
export async function call<Name extends MethodName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  return unwrap(await window.windlass.call(name, input)) as Output<Name>
}

/** A query's answer, kept current. A null input asks nothing. `keepPrevious` shows the last answer while the input changes. */
export function useApi<Name extends MethodName>(
  name: Name,
  input: Input<Name> | null,
  { keepPrevious = false }: { keepPrevious?: boolean } = {},
): UseQueryResult<Output<Name>> {
  return useQuery({
    queryKey: [name, input],
    queryFn: input === null ? skipToken : () => call(name, input),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  })
}

interface CommandOptions<Name extends MethodName> {
  onSuccess?: (output: Output<Name>) => unknown
  /** The caller shows `error` itself. Otherwise a failure appears as a notification. */
  inline?: boolean
}

export function useCommand<Name extends MethodName>(
  name: Name,
  { onSuccess, inline = false }: CommandOptions<Name> = {},
): UseMutationResult<Output<Name>, Error, Input<Name>> {
  return useMutation<Output<Name>, Error, Input<Name>>({
    mutationFn: (input: Input<Name>) => call(name, input),
    onSuccess,
    onError: inline ? undefined : notifyFailure,
  })
}
