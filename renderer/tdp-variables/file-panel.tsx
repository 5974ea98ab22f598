import { Button, SegmentedControl, Switch } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { FileText } from '../../shared/contract/tdp-variables.ts'
import { notifySaved, SaveBar } from '../config/save-bar.tsx'
import { call, useApi, useCommand } from '../ui/api.ts'
import { CodeEditor } from '../ui/code-editor.tsx'
import { confirm } from '../ui/confirm.tsx'
import { Notice, ProblemList } from '../ui/failure.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { EffectiveValues } from './effective-values.tsx'
import { FileHistory, type FileAddress } from './file-history.tsx'
import classes from './variables.module.css'

export interface Draft {
  basedOn: number
  text: string
}

interface FilePanelProps {
  address: FileAddress
  draft: Draft | undefined
  onDraft: (draft: Draft | undefined) => void
}

const VIEWS = ['Edit', 'Effective values', 'History']

export function FilePanel({ address, draft, onDraft }: FilePanelProps): ReactNode {
  const [view, setView] = useState('Edit')
  const [revealed, setRevealed] = useState(false)
  const saved = useApi(revealed ? 'variables.reveal' : 'variables.get', address)
  const { revision = 0, text = null } = saved.data ?? {}

  function remove(): Promise<boolean> {
    return confirm({
      title: `Remove ${address.file}?`,
      text: 'Its variables stop applying. Its history stays, so it can be restored.',
      confirmLabel: 'Remove',
      danger: true,
      onConfirm: () => call('variables.save', { ...address, text: null, basedOn: revision, message: 'Removed' }),
    })
  }

  return (
    <section className="fill" aria-label={address.file}>
      <div className="toolbar">
        <SegmentedControl aria-label="View" data={VIEWS} value={view} onChange={setView} />
        <strong className="mono truncate" style={{ flex: 1 }}>
          {address.file}
        </strong>
        {view === 'Edit' && text !== null && (
          <>
            <Switch
              label="Show passwords"
              checked={revealed}
              disabled={draft !== undefined}
              onChange={(event) => setRevealed(event.currentTarget.checked)}
            />
            <Button variant="default" disabled={draft !== undefined} onClick={() => void remove()}>
              Remove
            </Button>
          </>
        )}
      </div>
      {view === 'Effective values' && <EffectiveValues address={address} />}
      {view === 'History' && <FileHistory address={address} />}
      {view === 'Edit' && (
        <Loaded query={saved}>
          {(file) => <Editor address={address} file={file} draft={draft} onDraft={onDraft} />}
        </Loaded>
      )}
    </section>
  )
}

function Findings({ address: { clusterId, file } }: { address: FileAddress }): ReactNode {
  const { problems = [], warnings = [] } = useApi('variables.check', { clusterId }).data ?? {}
  const schema = `tdp_vars_schema/${file.split('/')[0]}.json`
  const found = [...problems, ...warnings].filter((problem) => problem.file === file || problem.file === schema)
  if (found.length === 0) return null
  return (
    <Notice tone="warning" title="The saved file needs a look.">
      <ProblemList problems={found} />
    </Notice>
  )
}

function Editor({ address, file, draft, onDraft }: FilePanelProps & { file: FileText }): ReactNode {
  const save = useCommand('variables.save', {
    inline: true,
    onSuccess(result) {
      onDraft(undefined)
      notifySaved(result)
    },
  })
  const savedText = file.text ?? ''

  function edit(text: string): void {
    onDraft(text === savedText ? undefined : { basedOn: draft?.basedOn ?? file.revision, text })
    if (text === savedText) save.reset()
  }

  return (
    <>
      <div className={`fill ${classes.editor}`}>
        <div className="muted">
          Values are Jinja templates, which Ansible expands on each run; tag text with <code>!unsafe</code> to keep it
          as written. A password that you leave as •••• keeps its value.
        </div>
        <CodeEditor
          label="Variables"
          language="yaml"
          placeholder="name: value"
          value={draft?.text ?? savedText}
          onChange={save.isPending ? () => undefined : edit}
        />
        <Findings address={address} />
      </div>
      {draft && (
        <SaveBar
          newerRevision={draft.basedOn === file.revision || save.isPending ? undefined : file.revision}
          saving={save.isPending}
          error={save.error}
          onSave={(message) => save.mutate({ ...address, ...draft, message })}
          onRebase={() => onDraft({ ...draft, basedOn: file.revision })}
          onDiscard={() => edit(savedText)}
        />
      )}
    </>
  )
}
