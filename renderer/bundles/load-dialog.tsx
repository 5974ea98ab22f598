import { Button, Group, Loader, Modal, Stack } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import { useEffect, type ReactNode } from 'react'
import { call } from '../ui/api.ts'
import { Failure, Notice, ProblemList } from '../ui/failure.tsx'
import { notifyDone } from '../ui/notify.tsx'
import { loadings, type Loading } from './loading.ts'

interface Outcome {
  message: string
  notes: string[]
  /** Set for a new bundle, whose page then opens. */
  newId?: number
}

async function load(loading: Loading): Promise<Outcome> {
  if ('bundleId' in loading) {
    const { displayName, changed, notes } = await call('bundles.reload', loading)
    return { message: changed ? `Reloaded ${displayName}.` : `${displayName} has not changed.`, notes }
  }
  const { id, displayName, version } = await call('bundles.load', loading)
  return { message: `Loaded ${displayName} ${version}`.trim(), notes: [], newId: id }
}

/** Shows a load while it lasts, and stays open only if there is something to read. */
export function LoadDialog(): ReactNode {
  const navigate = useNavigate()
  const { mutate, reset, variables, isPending, error, data } = useMutation({
    mutationFn: load,
    onSuccess({ message, notes, newId }) {
      if (notes.length === 0) notifyDone(message)
      if (newId) void navigate({ to: `/bundles/${newId}` })
    },
  })
  useEffect(() => {
    const start = (event: Event): void => mutate((event as CustomEvent<Loading>).detail)
    loadings.addEventListener('load', start)
    return () => loadings.removeEventListener('load', start)
  }, [mutate])

  if (!variables || data?.notes.length === 0) return null
  return (
    <Modal
      opened
      size={720}
      zIndex={240}
      title={'bundleId' in variables ? 'Reload the bundle' : 'Load a bundle'}
      onClose={reset}
    >
      <Stack gap="sm">
        {variables.path && <div className="mono muted">{variables.path}</div>}
        {isPending && (
          <Group gap="xs" role="status">
            <Loader size={14} /> Copying and checking…
          </Group>
        )}
        <Failure error={error} />
        {data && (
          <Notice tone="warning" title={data.message}>
            <ProblemList problems={data.notes.map((message) => ({ message }))} />
          </Notice>
        )}
        {!isPending && (
          <Group gap="xs" justify="flex-end">
            <Button variant="default" onClick={reset}>
              Close
            </Button>
            {error && <Button onClick={() => mutate(variables)}>Try again</Button>}
          </Group>
        )}
      </Stack>
    </Modal>
  )
}
