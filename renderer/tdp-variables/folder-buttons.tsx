import { Button } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { counted } from '../../shared/words.ts'
import { call, useApi } from '../ui/api.ts'
import { FormDialog } from '../ui/form-dialog.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { notifyDone, notifyFailure } from '../ui/notify.tsx'
import { ChangeList } from './change-list.tsx'

function ImportDialog({ onClose, ...request }: { clusterId: number; path: string; onClose: () => void }): ReactNode {
  const preview = useApi('variables.previewImport', request)
  async function submit(): Promise<void> {
    notifyDone(`Imported ${counted((await call('variables.import', request)).length, 'change')}.`)
  }
  return (
    <FormDialog
      title="Import variables"
      submitLabel="Import"
      size={640}
      disabled={!preview.data?.length}
      onSubmit={submit}
      onClose={onClose}
    >
      <div>
        Each service in <span className="mono">{request.path}</span> gets exactly the files that it has there. Earlier
        revisions stay in the history.
      </div>
      <Loaded query={preview}>{(changes) => <ChangeList changes={changes} />}</Loaded>
    </FormDialog>
  )
}

export function FolderButtons({ clusterId }: { clusterId: number }): ReactNode {
  const [source, setSource] = useState<string>()

  async function chooseSource(): Promise<void> {
    setSource((await window.windlass.choosePaths({ title: 'Import a tdp_vars folder', choose: 'folder' }))[0])
  }

  async function exportFolder(): Promise<void> {
    const [path] = await window.windlass.choosePaths({
      title: 'Export to a new folder',
      choose: 'new-file',
      defaultName: 'tdp_vars',
    })
    if (path === undefined) return
    const { files } = await call('variables.export', { clusterId, path })
    notifyDone(`Wrote ${counted(files.length, 'file')}, with their passwords, to ${path}.`)
  }

  return (
    <>
      <Button variant="default" onClick={() => void chooseSource()}>
        Import…
      </Button>
      <Button variant="default" onClick={() => void exportFolder().catch(notifyFailure)}>
        Export…
      </Button>
      {source && <ImportDialog clusterId={clusterId} path={source} onClose={() => setSource(undefined)} />}
    </>
  )
}
