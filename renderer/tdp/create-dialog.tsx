import { Checkbox, TextInput } from '@mantine/core'
import { useNavigate } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { toFailure } from '../../shared/problem.ts'
import type { GivenVaultPasswords } from '../../shared/vault.ts'
import { SourcesField, sourcesIn } from '../inventory/sources-field.tsx'
import { VaultFields, vaultIdsIn } from '../inventory/vault-fields.tsx'
import { call } from '../ui/api.ts'
import { FormDialog } from '../ui/form-dialog.tsx'
import { objectPath } from '../ui/paths.ts'
import { CollectionList } from './collection-list.tsx'
import { FolderField } from './folder-field.tsx'

export function CreateTdpDialog({ bundleId, onClose }: { bundleId?: number; onClose: () => void }): ReactNode {
  const navigate = useNavigate()
  const [name, setName] = useState('')
  const [bundleIds, setBundleIds] = useState(bundleId === undefined ? [] : [bundleId])
  const [paths, setPaths] = useState('')
  const [runDynamic, setRunDynamic] = useState(false)
  const [withTopologies, setWithTopologies] = useState(true)
  const [siteFolder, setSiteFolder] = useState('')
  const [variablesFolder, setVariablesFolder] = useState('')
  const [vaultPasswords, setVaultPasswords] = useState<GivenVaultPasswords>({})
  const [askedIds, setAskedIds] = useState<string[]>([])

  async function create(): Promise<void> {
    const { id } = await call('tdp.create', {
      ...{ name, bundleIds, runDynamic, withTopologies, vaultPasswords },
      sources: sourcesIn(paths),
      siteFolder: siteFolder.trim() || undefined,
      variablesFolder: variablesFolder.trim() || undefined,
    }).catch((error: unknown) => {
      setAskedIds([...askedIds, ...vaultIdsIn(toFailure(error).problems)])
      throw error
    })
    await navigate({ to: objectPath({ id, type: 'cluster' }, 'graph') })
  }

  return (
    <FormDialog
      title="Create a TDP cluster"
      submitLabel="Create"
      size={680}
      disabled={!name.trim() || bundleIds.length === 0}
      onSubmit={create}
      onClose={onClose}
    >
      <TextInput label="Name" data-autofocus value={name} onChange={(event) => setName(event.currentTarget.value)} />
      <CollectionList value={bundleIds} onChange={setBundleIds} />
      <SourcesField label="Inventory" {...{ paths, setPaths, runDynamic, setRunDynamic }} />
      <Checkbox
        label="Then read each collection's topology.ini"
        checked={withTopologies}
        onChange={(event) => setWithTopologies(event.currentTarget.checked)}
      />
      <VaultFields ids={askedIds} value={vaultPasswords} onChange={setVaultPasswords} />
      <FolderField
        label="tdp_vars folder"
        description="The variables of an existing site. Without it the cluster starts from the collections' defaults."
        value={variablesFolder}
        onChange={setVariablesFolder}
      />
      <FolderField
        label="Site folder"
        description="Where playbooks start, with ansible.cfg and files/. By default, an ansible.cfg near the inventory marks it."
        value={siteFolder}
        onChange={setSiteFolder}
      />
    </FormDialog>
  )
}
