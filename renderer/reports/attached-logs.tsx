import { Select } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { Attachment } from '../../shared/contract/reports.ts'
import { useApi } from '../ui/api.ts'
import { CodeEditor } from '../ui/code-editor.tsx'
import { Loaded } from '../ui/loaded.tsx'

function labelOf({ name, format, host }: Attachment): string {
  return `${name}.${format}${host === null ? '' : ` from ${host}`}`
}

/** The logs that a job attached with `adcm_custom_log`, one at a time. There is at least one. */
export function AttachedLogs({ attachments }: { attachments: Attachment[] }): ReactNode {
  const [attachmentId, setAttachmentId] = useState(attachments[0]!.id)
  const query = useApi('reports.attachment', { attachmentId })
  return (
    <div className="fill">
      <div className="toolbar">
        <Select
          aria-label="Attached log"
          w={360}
          searchable
          limit={200}
          allowDeselect={false}
          data={attachments.map((attachment) => ({ value: String(attachment.id), label: labelOf(attachment) }))}
          value={String(attachmentId)}
          onChange={(value) => setAttachmentId(Number(value))}
        />
      </div>
      <Loaded query={query}>
        {({ name, format, content }) => (
          <CodeEditor label={name} value={content} language={format === 'json' ? 'json' : 'text'} />
        )}
      </Loaded>
    </div>
  )
}
