import { Button, Group, TextInput } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { toFailure } from '../../shared/problem.ts'
import type { GivenVaultPasswords } from '../../shared/vault.ts'
import { counted } from '../../shared/words.ts'
import { call } from '../ui/api.ts'
import { Notice } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import { notifyDone } from '../ui/notify.tsx'
import { VaultFields, vaultIdsIn } from './vault-fields.tsx'

export function ExportDialog({ clusterId, onClose }: { clusterId: number; onClose: () => void }): ReactNode {
  const [folder, setFolder] = useState('')
  const [vaultPasswords, setVaultPasswords] = useState<GivenVaultPasswords>({})
  const [askedIds, setAskedIds] = useState<string[]>([])

  async function choose(): Promise<void> {
    const [chosen = folder] = await window.windlass.choosePaths({
      title: 'Export to an empty folder',
      choose: 'folder',
    })
    setFolder(chosen)
  }

  async function submit(): Promise<void> {
    try {
      const { fileCount } = await call('inventory.export', { clusterId, folder, vaultPasswords })
      notifyDone(`Wrote ${counted(fileCount, 'file')} to ${folder}`)
    } catch (error) {
      setAskedIds([...askedIds, ...vaultIdsIn(toFailure(error).problems)])
      throw error
    }
  }

  return (
    <FormDialog
      title="Export the inventory"
      submitLabel="Export"
      disabled={!folder}
      onSubmit={submit}
      onClose={onClose}
    >
      <Group gap="xs" align="end">
        <TextInput
          flex={1}
          label="New or empty folder"
          data-autofocus
          value={folder}
          onChange={(event) => setFolder(event.currentTarget.value)}
        />
        <Button variant="default" onClick={() => void choose()}>
          Choose…
        </Button>
      </Group>
      <VaultFields ids={askedIds} value={vaultPasswords} onChange={setVaultPasswords} />
      <Notice tone="info" title="Passwords that are not in a vault are written as plain text">
        Only you can read the files. Disabled hosts are included, and stored connection settings are not.
      </Notice>
    </FormDialog>
  )
}
