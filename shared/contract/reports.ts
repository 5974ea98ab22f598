import { z } from 'zod'
import { id } from '../model.ts'
import { query } from './method.ts'

const verdict = z.object({ title: z.string(), message: z.string(), result: z.boolean() })
const check = verdict.extend({ type: z.literal('check'), host: z.string().nullable() })
export type Check = z.infer<typeof check>

/** A group passes if all its checks do. */
const checkEntry = z.discriminatedUnion('type', [
  check,
  verdict.extend({ type: z.literal('group'), content: z.array(check) }),
])
export type CheckEntry = z.infer<typeof checkEntry>

export const attachmentFormat = z.enum(['txt', 'json'])
export type AttachmentFormat = z.infer<typeof attachmentFormat>

const attachment = z.object({ id, name: z.string(), format: attachmentFormat, host: z.string().nullable() })
export type Attachment = z.infer<typeof attachment>

const change = z.object({ task: z.string(), hosts: z.array(z.string()), diff: z.string() })
export type Change = z.infer<typeof change>

export const CHANGES_PER_PAGE = 25

export const reportMethods = {
  'reports.summary': query({
    about: "How many checks a job's playbook has reported, on how many hosts it has diffs, and its attached logs",
    follows: 'job',
    input: z.strictObject({ jobId: id }),
    output: z.object({
      checks: z.int(),
      failedChecks: z.int(),
      changedHosts: z.int(),
      attachments: z.array(attachment),
    }),
  }),
  'reports.checks': query({
    about: "The results of a job's adcm_check tasks",
    input: z.strictObject({ jobId: id }),
    output: z.array(checkEntry),
  }),
  'reports.changes': query({
    about: "A page of a job's diffs, each with the hosts that share it",
    follows: 'job',
    input: z.strictObject({ jobId: id, offset: z.int().min(0).default(0) }),
    output: z.object({ changes: z.array(change), total: z.int() }),
  }),
  'reports.attachment': query({
    about: 'A log that a job attached with adcm_custom_log',
    input: z.strictObject({ attachmentId: id }),
    output: attachment.extend({ content: z.string() }),
  }),
}
