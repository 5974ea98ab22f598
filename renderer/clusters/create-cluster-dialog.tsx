import { Anchor, NativeSelect, TextInput } from '@mantine/core'
import { Link, useNavigate } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { useLicences } from '../licences/use-licences.tsx'
import { call, useApi } from '../ui/api.ts'
import { Notice } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import { objectPath } from '../ui/paths.ts'

const PLAIN = 'plain'

export function CreateClusterDialog({ bundleId, onClose }: { bundleId?: number; onClose: () => void }): ReactNode {
  const navigate = useNavigate()
  const bundles = useApi('bundles.list', {}).data?.filter(({ creates }) => creates === 'cluster')
  const [name, setName] = useState('')
  const [description, setDescription] = useState('')
  const [chosen, setChosen] = useState(bundleId?.toString())
  const choices = [
    ...(bundles ?? []).map(({ id, displayName, version }) => ({
      value: String(id),
      label: `${displayName} ${version}`,
    })),
    { value: PLAIN, label: 'None: a plain cluster of hosts' },
  ]
  const choice = chosen ?? choices[0]!.value
  const chosenId = choice === PLAIN ? undefined : Number(choice)
  const licences = useLicences(chosenId, { root: true })

  async function create(): Promise<void> {
    await licences.accept()
    const { id } = await call('clusters.create', { name, description, bundleId: chosenId })
    await navigate({ to: objectPath({ id, type: 'cluster' }) })
  }

  return (
    <FormDialog
      title="Create a cluster"
      submitLabel="Create"
      onSubmit={create}
      onClose={onClose}
      disabled={!bundles || !name.trim() || !licences.agreed}
    >
      <TextInput label="Name" data-autofocus value={name} onChange={(event) => setName(event.currentTarget.value)} />
      <NativeSelect
        label="Bundle"
        data={choices}
        value={choice}
        onChange={(event) => setChosen(event.currentTarget.value)}
      />
      {bundles?.length === 0 && (
        <Notice tone="info" title="No cluster bundle is loaded">
          For services and actions,{' '}
          <Anchor component={Link} to="/bundles" underline="always">
            load a bundle
          </Anchor>{' '}
          first.
        </Notice>
      )}
      <TextInput
        label="Description"
        value={description}
        onChange={(event) => setDescription(event.currentTarget.value)}
      />
      {licences.fields}
    </FormDialog>
  )
}
