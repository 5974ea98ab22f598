import { NativeSelect } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { Output } from '../../shared/contract/index.ts'
import type { VariableOwner } from '../../shared/contract/inventory.ts'
import { call, useApi } from '../ui/api.ts'
import { CodeEditor } from '../ui/code-editor.tsx'
import { confirmDiscard } from '../ui/confirm.tsx'
import { Notice } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'

interface VariablesDialogProps {
  clusterId: number
  owner: VariableOwner
  onClose: () => void
}

export function VariablesDialog(props: VariablesDialogProps): ReactNode {
  const { data, isFetching } = useApi('inventory.variables', { clusterId: props.clusterId, owner: props.owner })
  // The editor keeps what it opened with, so that a change made meanwhile is refused rather than overwritten.
  const [opened, setOpened] = useState<typeof data>()
  if (!opened && data && !isFetching) setOpened(data)
  return opened && <Editor {...props} {...opened} />
}

function Editor({
  clusterId,
  owner,
  onClose,
  revision,
  layers,
}: VariablesDialogProps & Output<'inventory.variables'>): ReactNode {
  const [layer, setLayer] = useState(
    Math.max(
      0,
      layers.findLastIndex(({ text, encrypted }) => text !== '' && !encrypted),
    ),
  )
  const [draft, setDraft] = useState<string>()
  const { text, encrypted } = layers[layer]!
  const edited = draft !== undefined && draft !== text

  async function switchTo(other: number): Promise<void> {
    if (edited && !(await confirmDiscard())) return
    setLayer(other)
    setDraft(undefined)
  }

  return (
    <FormDialog
      title={`Variables of the ${owner.type} ${owner.name}`}
      submitLabel="Save"
      size={760}
      disabled={!edited}
      onSubmit={() => call('inventory.saveVariables', { clusterId, owner, layer, revision, text: draft! })}
      onClose={onClose}
    >
      {layers.length > 1 && (
        <NativeSelect
          label="Set in"
          description="A later entry overrides an earlier one. Your own files are not changed."
          data={layers.map(({ file }, index) => ({ value: String(index), label: file ?? 'The inventory itself' }))}
          value={String(layer)}
          onChange={(event) => void switchTo(Number(event.currentTarget.value))}
        />
      )}
      <CodeEditor
        key={layer}
        label="Variables"
        language="yaml"
        placeholder="name: value"
        maxHeight={400}
        value={draft ?? text}
        onChange={encrypted ? undefined : setDraft}
      />
      {encrypted ? (
        <Notice tone="info" title="This file is encrypted">
          Change it with ansible-vault, then import the inventory again.
        </Notice>
      ) : (
        <Notice tone="info" title="These variables are Jinja templates">
          {
            'Ansible evaluates {{ … }} in them; put !unsafe before a value to keep it as text. Leave <hidden 1> as it is to keep a password.'
          }
        </Notice>
      )}
    </FormDialog>
  )
}
