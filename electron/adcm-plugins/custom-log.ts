import { z } from 'zod'
import { attachmentFormat } from '../../shared/contract/reports.ts'
import { formatJson } from '../../shared/value-text.ts'
import { jobAttachments } from '../store/schema/reports.ts'
import { anyValue, text } from './arguments.ts'
import { plugin } from './plugin.ts'

/** The Python side reads the file of a `path` that stands alone, and sends it as `content`. */
const logArguments = z
  .strictObject({ name: text, format: attachmentFormat, content: anyValue.default(null), path: text.nullish() })
  .refine(({ content, path }) => content !== null && !path, 'Give one of "content" and "path".')

export const customLog = plugin(logArguments, ({ store, jobId, host, mask }, { name, format, content }) => {
  // Ansible may turn JSON text into the data that it stands for.
  const written = typeof content === 'string' ? content : formatJson(content)
  store.db
    .insert(jobAttachments)
    .values({ jobId, host, format, name: mask(name), content: mask(written) })
    .run()
  return { changed: false }
})
