import { Anchor, NativeSelect, TextInput } from '@mantine/core'
import { Link, useNavigate } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { useLicences } from '../licences/use-licences.tsx'
import { call, useApi } from '../ui/api.ts'
import { Notice } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import { objectPath } from '../ui/paths.ts'

export function CreateProviderDialog({
  bundleId: given,
  onClose,
}: {
  bundleId?: number
  onClose: () => void
}): ReactNode {
  const navigate = useNavigate()
  const bundles = useApi('bundles.list', {}).data?.filter(({ creates }) => creates === 'provider')
  const [name, setName] = useState('')
  const [description, setDescription] = useState('')
  const [chosen, setChosen] = useState(given)
  const bundleId = chosen ?? bundles?.[0]?.id
  const licences = useLicences(bundleId, { root: true })

  async function create(): Promise<void> {
    await licences.accept()
    const { id } = await call('providers.create', { name, description, bundleId: bundleId! })
    await navigate({ to: objectPath({ id, type: 'provider' }) })
  }

  return (
    <FormDialog
      title="Create a provider"
      submitLabel="Create"
      onSubmit={create}
      onClose={onClose}
      disabled={bundleId === undefined || !name.trim() || !licences.agreed}
    >
      <TextInput label="Name" data-autofocus value={name} onChange={(event) => setName(event.currentTarget.value)} />
      {bundles?.length === 0 ? (
        <Notice tone="info" title="No provider bundle is loaded">
          <Anchor component={Link} to="/bundles" underline="always">
            Load one first.
          </Anchor>
        </Notice>
      ) : (
        <NativeSelect
          label="Bundle"
          data={bundles?.map(({ id, displayName, version }) => ({
            value: String(id),
            label: `${displayName} ${version}`,
          }))}
          value={bundleId}
          onChange={(event) => setChosen(Number(event.currentTarget.value))}
        />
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
