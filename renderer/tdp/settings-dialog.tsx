import { Autocomplete } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { TdpOverview } from '../../shared/contract/tdp.ts'
import { call, useApi } from '../ui/api.ts'
import { FormDialog } from '../ui/form-dialog.tsx'
import { CollectionList } from './collection-list.tsx'
import { FolderField } from './folder-field.tsx'

interface SettingsDialogProps {
  clusterId: number
  overview: TdpOverview
  onClose: () => void
}

export function SettingsDialog({ clusterId, overview, onClose }: SettingsDialogProps): ReactNode {
  const installations = useApi('settings.listAnsibles', {}).data?.filter(({ problem }) => problem === null) ?? []
  const versions = new Map(installations.map(({ path, version }) => [path, version]))
  const [bundleIds, setBundleIds] = useState(overview.collections.map(({ bundleId }) => bundleId))
  const [siteFolder, setSiteFolder] = useState(overview.siteFolder ?? '')
  const [ansible, setAnsible] = useState(overview.ansible ?? '')
  const save = (): Promise<unknown> =>
    call('tdp.update', { clusterId, bundleIds, siteFolder: siteFolder.trim() || null, ansible: ansible.trim() || null })
  return (
    <FormDialog
      title="Cluster settings"
      submitLabel="Save"
      size={600}
      disabled={bundleIds.length === 0}
      onSubmit={save}
      onClose={onClose}
    >
      <CollectionList value={bundleIds} onChange={setBundleIds} />
      <FolderField
        label="Site folder"
        description="Where playbooks start, with ansible.cfg and files/."
        value={siteFolder}
        onChange={setSiteFolder}
      />
      <Autocomplete
        label="Ansible"
        description="One that was found, or the path of a virtual environment. tosit.tdp needs ansible-core 2.14 to 2.17."
        placeholder="The one in Settings"
        classNames={{ input: 'mono' }}
        data={[...versions.keys()]}
        filter={({ options }) => options}
        renderOption={({ option }) => `${versions.get(option.value)} · ${option.value}`}
        value={ansible}
        onChange={setAnsible}
      />
    </FormDialog>
  )
}
