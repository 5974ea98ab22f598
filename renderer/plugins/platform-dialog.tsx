import { Group, Select, TextInput } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { platformOs, type Platform } from '../../shared/plugins.ts'
import { call, useApi } from '../ui/api.ts'
import { FormDialog } from '../ui/form-dialog.tsx'

interface PlatformDialogProps {
  clusterId: number
  platform: Platform
  onClose: () => void
}

export function PlatformDialog({ clusterId, platform, onClose }: PlatformDialogProps): ReactNode {
  const [draft, setDraft] = useState(platform)
  const hosts = useApi('hosts.list', { clusterId }).data ?? []
  return (
    <FormDialog
      title="Platform for plugins"
      submitLabel="Save"
      onSubmit={() => call('plugins.setPlatform', { clusterId, changes: draft })}
      onClose={onClose}
    >
      <Group grow gap="sm" align="flex-start">
        <TextInput
          data-autofocus
          label="Platform version"
          description="Reboot tasks need 6.1 or later."
          value={draft.version}
          onChange={(event) => setDraft({ ...draft, version: event.currentTarget.value })}
        />
        <Select
          label="Operating system"
          description="Picks each plugin's release."
          allowDeselect={false}
          data={platformOs.options}
          value={draft.os}
          onChange={(os) => setDraft({ ...draft, os: platformOs.parse(os) })}
        />
      </Group>
      <Select
        label="Master"
        description="Runs the tasks of the role master and supplies files. Tasks for '*' leave it out."
        placeholder="No host"
        searchable
        clearable
        clearButtonProps={{ 'aria-label': 'No master' }}
        limit={200}
        data={hosts.map(({ id, name }) => ({ value: String(id), label: name }))}
        value={draft.masterHostId === null ? null : String(draft.masterHostId)}
        onChange={(id) => setDraft({ ...draft, masterHostId: id === null ? null : Number(id) })}
      />
      <TextInput
        label="Folder on the hosts"
        description="Holds astute.yaml and fuel/plugins/. {host} stands for the host's name."
        value={draft.folder}
        onChange={(event) => setDraft({ ...draft, folder: event.currentTarget.value })}
      />
    </FormDialog>
  )
}
