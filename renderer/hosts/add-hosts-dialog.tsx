import { Anchor, Textarea, TextInput } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { type ReactNode, useState } from 'react'
import { describeAddition } from '../../shared/contract/hosts.ts'
import { counted } from '../../shared/words.ts'
import { ProviderSelect } from '../providers/provider-select.tsx'
import { call, useApi } from '../ui/api.ts'
import { Failure, Notice, ProblemList } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import { namesOf } from './confirmations.ts'

const PREVIEW_DELAY_MS = 150

export function AddHostsDialog({
  clusterId,
  providerId: given,
  onClose,
}: {
  providerId: number | undefined
  clusterId: number | undefined
  onClose: () => void
}): ReactNode {
  const [text, setText] = useState('')
  const [description, setDescription] = useState('')
  const [providerId, setProviderId] = useState(given)
  const [settledText] = useDebouncedValue(text, PREVIEW_DELAY_MS)
  const { data: preview, error } = useApi(
    'hosts.previewAdd',
    { text: settledText, clusterId, providerId },
    { keepPrevious: true },
  )
  const free = useApi('hosts.list', clusterId === undefined ? null : { clusterId: null }).data ?? []
  const sentences = preview ? describeAddition(preview) : []
  const count = preview?.problems.length === 0 ? preview.create.length + preview.join.length : 0
  return (
    <FormDialog
      title="Add hosts"
      size={560}
      submitLabel={count > 0 ? `Add ${counted(count, 'host')}` : 'Add'}
      disabled={count === 0}
      onSubmit={() => call('hosts.add', { text, clusterId, providerId, description })}
      onClose={onClose}
    >
      <Textarea
        label="Host names"
        description="Separate them with spaces, commas or lines. A range such as db[01:20] adds many."
        placeholder={'web1.example.org\ndb[01:20].example.org'}
        data-autofocus
        rows={6}
        spellCheck={false}
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
      {free.length > 0 && (
        <div className="muted">
          In no cluster yet: {namesOf(free)}.{' '}
          <Anchor
            component="button"
            type="button"
            onClick={() => setText([text, ...free.map(({ name }) => name)].join('\n').trim())}
          >
            List them
          </Anchor>
        </div>
      )}
      {given === undefined && <ProviderSelect value={providerId} onChange={setProviderId} />}
      <TextInput
        label="Description"
        value={description}
        onChange={(event) => setDescription(event.currentTarget.value)}
      />
      <Failure error={error} />
      {preview?.problems.length ? (
        <Notice tone="warning" title="These cannot be added">
          <ProblemList problems={preview.problems} />
        </Notice>
      ) : (
        sentences.length > 0 && (
          <Notice tone="info" title="Preview">
            {sentences.map((sentence) => (
              <div key={sentence}>{sentence}</div>
            ))}
          </Notice>
        )
      )}
    </FormDialog>
  )
}
