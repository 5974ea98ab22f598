import { Button, PasswordInput } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { Refusal } from '../../shared/problem.ts'
import { call } from '../ui/api.ts'
import { Notice } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import { notifyDone } from '../ui/notify.tsx'

interface DialogProps {
  path: string
  onClose: () => void
}

function BackupDialog({ path, onClose }: DialogProps): ReactNode {
  const [passphrase, setPassphrase] = useState('')
  const [repeated, setRepeated] = useState('')
  async function backUp(): Promise<void> {
    if (passphrase !== repeated) throw new Refusal('invalid', 'The two passphrases differ.')
    await call('backups.create', { path, passphrase })
    notifyDone(`Wrote ${path}`)
  }
  return (
    <FormDialog title="Back up the console" submitLabel="Back up" onSubmit={backUp} onClose={onClose}>
      <div className="mono muted">{path}</div>
      <PasswordInput
        label="Passphrase"
        description="It protects the secrets in the backup, which cannot be restored without it."
        data-autofocus
        value={passphrase}
        onChange={(event) => setPassphrase(event.currentTarget.value)}
      />
      <PasswordInput label="Repeat it" value={repeated} onChange={(event) => setRepeated(event.currentTarget.value)} />
    </FormDialog>
  )
}

function RestoreDialog({ path, onClose }: DialogProps): ReactNode {
  const [passphrase, setPassphrase] = useState('')
  async function restore(): Promise<void> {
    await call('backups.restore', { path, passphrase })
    // Ids now mean other things, so nothing that the page remembers may stay.
    location.hash = '/'
    location.reload()
  }
  return (
    <FormDialog title="Restore a backup" submitLabel="Replace everything" danger onSubmit={restore} onClose={onClose}>
      <div className="mono muted">{path}</div>
      <Notice tone="warning" title="Every cluster, run and operator is replaced by those of the backup.">
        The present data is moved to the folder backups in the data directory.
      </Notice>
      <PasswordInput
        label="Passphrase"
        data-autofocus
        value={passphrase}
        onChange={(event) => setPassphrase(event.currentTarget.value)}
      />
    </FormDialog>
  )
}

export function BackupButton({ restores = false }: { restores?: boolean }): ReactNode {
  const [path, setPath] = useState<string>()
  const Dialog = restores ? RestoreDialog : BackupDialog
  async function choose(): Promise<void> {
    const defaultName = `windlass-${new Date().toISOString().slice(0, 10)}.tgz`
    const choice = restores
      ? ({ title: 'Choose a backup', choose: 'file' } as const)
      : ({ title: 'Save the backup', choose: 'new-file', defaultName } as const)
    setPath((await window.windlass.choosePaths(choice))[0])
  }
  return (
    <>
      <Button variant="default" onClick={() => void choose()}>
        {restores ? 'Restore a backup' : 'Back up'}
      </Button>
      {path && <Dialog path={path} onClose={() => setPath(undefined)} />}
    </>
  )
}
