import { z } from 'zod'
import { id } from '../model.ts'
import { runStatus } from '../status.ts'
import { templateFields } from '../template.ts'
import { command, nothing, query } from './method.ts'

const oneTemplate = z.strictObject({ templateId: id })

/** In `variables`, `<hidden 1>` and the like stand for passwords. Sent back as they are, they keep their values. */
const template = z.object({
  ...templateFields.shape,
  id,
  bundleName: z.string(),
  clusterName: z.string(),
  lastRun: z.object({ id, status: runStatus, createdAt: z.number() }).nullable(),
})
export type Template = z.infer<typeof template>

const question = z.object({
  name: z.string(),
  label: z.string(),
  private: z.boolean(),
  confirm: z.boolean(),
  required: z.boolean(),
  /** Null also where it is private. */
  default: z.string().nullable(),
})
export type Question = z.infer<typeof question>

export const templateMethods = {
  'playbooks.list': query({
    about: 'The playbooks of a playbook folder, and the paths of the inventories found beside them',
    input: z.strictObject({ bundleId: id }),
    output: z.object({
      playbooks: z.array(z.object({ path: z.string(), title: z.string() })),
      inventories: z.array(z.string()),
    }),
  }),
  'templates.list': query({ about: 'The job templates', input: nothing, output: z.array(template) }),
  'templates.get': query({ about: 'One job template', input: oneTemplate, output: template }),
  'templates.questions': query({
    about: "What a template's playbook asks in vars_prompt, apart from what its variables answer",
    input: oneTemplate,
    output: z.array(question),
  }),
  'templates.create': command({
    about: 'Create a job template',
    access: 'admin',
    input: templateFields.partial().required({ name: true, bundleId: true, playbook: true, clusterId: true }),
    output: template,
  }),
  'templates.update': command({
    about: 'Change the given fields of a job template',
    access: 'admin',
    input: oneTemplate.extend({ changes: templateFields.partial() }),
    output: template,
  }),
  'templates.delete': command({
    about: 'Delete a job template. Its runs stay',
    access: 'admin',
    input: oneTemplate,
    output: nothing,
  }),
}
