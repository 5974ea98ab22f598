import { Button } from '@mantine/core'
import { IconFileCode } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import type { VariableFileList } from '../../shared/contract/tdp-variables.ts'
import { useApi } from '../ui/api.ts'
import { confirmDiscard } from '../ui/confirm.tsx'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { useUnsavedGuard } from '../ui/unsaved.ts'
import { ApplyChanges, StaleSummary, UnreachedNotice } from './apply-changes.tsx'
import { FilePanel, type Draft } from './file-panel.tsx'
import { FolderButtons } from './folder-buttons.tsx'
import { NewFileDialog } from './new-file-dialog.tsx'
import { UpdateDialog } from './update-dialog.tsx'
import classes from './variables.module.css'

type Entry = VariableFileList['files'][number]

const columns: Column<Entry>[] = [
  {
    header: 'File',
    value: ({ file }) => file,
    cell: ({ file, removed }) => (
      <span className="truncate" title={removed ? `${file} (removed)` : file}>
        {removed ? <s className="muted">{file}</s> : file}
      </span>
    ),
    mono: true,
  },
]

export function VariablesTab({ clusterId }: { clusterId: number }): ReactNode {
  return (
    <Loaded query={useApi('variables.list', { clusterId })}>
      {(listing) => <Variables key={clusterId} clusterId={clusterId} listing={listing} />}
    </Loaded>
  )
}

function Variables({ clusterId, listing }: { clusterId: number; listing: VariableFileList }): ReactNode {
  const [chosen, setChosen] = useState<string>()
  const [draft, setDraft] = useState<Draft>()
  const [dialog, setDialog] = useState<'new' | 'update'>()
  const file = chosen ?? listing.files[0]?.file
  useUnsavedGuard(draft !== undefined)

  async function open(next: string): Promise<void> {
    if (next === file || (draft && !(await confirmDiscard()))) return
    setDraft(undefined)
    setChosen(next)
  }

  function edit(next: Draft | undefined): void {
    setChosen(file)
    setDraft(next)
  }

  return (
    <div className="fill">
      <div className="toolbar">
        <Button variant="default" onClick={() => setDialog('new')}>
          New file
        </Button>
        <FolderButtons clusterId={clusterId} />
        {listing.hasNewerDefaults && (
          <Button variant="light" onClick={() => setDialog('update')}>
            Merge newer defaults
          </Button>
        )}
        <StaleSummary clusterId={clusterId} />
        <ApplyChanges clusterId={clusterId} />
      </div>
      <div className={classes.notices}>
        <UnreachedNotice clusterId={clusterId} />
      </div>
      {file === undefined ? (
        <EmptyState icon={IconFileCode} title="No variables yet" text="Add a file, or import a tdp_vars folder." />
      ) : (
        <div className={classes.split}>
          <DataTable
            label="Files"
            rows={listing.files}
            columns={columns}
            rowKey={(entry) => entry.file}
            activeKey={file}
            onOpen={(entry) => void open(entry.file)}
            empty={null}
          />
          <FilePanel key={file} address={{ clusterId, file }} draft={draft} onDraft={edit} />
        </div>
      )}
      {dialog === 'new' && (
        <NewFileDialog suggestions={listing.suggestions} onChoose={open} onClose={() => setDialog(undefined)} />
      )}
      {dialog === 'update' && <UpdateDialog clusterId={clusterId} onClose={() => setDialog(undefined)} />}
    </div>
  )
}
