import { z } from 'zod'
import { id } from './model.ts'
import { SELECTOR_RULE, TEMPLATE_MARKS } from './template-marks.ts'
import { VARIABLE_NAME, VARIABLE_NAME_RULE } from './variable-name.ts'
import { givenVaultPasswords } from './vault.ts'

const line = z
  .string()
  .trim()
  .max(10_000)
  .regex(/^\P{Cc}*$/u, 'Keep it on one line.')
const selector = line.refine((text) => !TEMPLATE_MARKS.test(text), SELECTOR_RULE)

/** The fields of a template that it may also ask for at launch. */
const templateOptions = z.strictObject({
  clusterId: id,
  /** An Ansible host pattern. */
  limit: selector,
  tags: selector,
  skipTags: selector,
  /** YAML or JSON. Those given at launch are added to the template's, and are never read as Jinja. */
  variables: z.string().max(1_000_000),
  check: z.boolean(),
  diff: z.boolean(),
  verbosity: z.int().min(0).max(5),
  /** 0 leaves the number to the project and the console. */
  forks: z.int().min(0).max(5000),
  /** For each job. 0 is no limit. */
  timeoutSeconds: z.int().min(0),
  /** Names, in order of preference. Given at launch, they override routing. */
  instanceGroups: z.array(z.string().min(1)).max(100),
  sliceCount: z.int().min(1).max(500),
})
export type TemplateOptions = z.infer<typeof templateOptions>

export const askableField = templateOptions.keyof()
export type AskableField = z.infer<typeof askableField>

export const fieldLabels: Record<AskableField, string> = {
  clusterId: 'Cluster',
  limit: 'Limit',
  tags: 'Tags',
  skipTags: 'Skip tags',
  variables: 'Variables',
  check: 'Check mode',
  diff: 'Show differences',
  verbosity: 'Verbosity',
  forks: 'Forks',
  timeoutSeconds: 'Timeout in seconds',
  instanceGroups: 'Instance groups',
  sliceCount: 'Slices',
}

export const templateFields = templateOptions.extend({
  name: line.min(1).max(200),
  description: z.string().max(10_000),
  bundleId: id,
  playbook: z.string().min(1),
  /** The inventory variable whose value names each host's instance group. Empty for no routing. */
  instanceGroupRoutingVar: z.string().refine((name) => name === '' || VARIABLE_NAME.test(name), VARIABLE_NAME_RULE),
  /** The cluster's instance groups are not tried after the template's own. */
  preventFallback: z.boolean(),
  asked: z.array(askableField),
})
export type TemplateFields = z.infer<typeof templateFields>

export const templateDefaults: Omit<TemplateFields, 'name' | 'bundleId' | 'playbook' | 'clusterId'> = {
  description: '',
  limit: '',
  tags: '',
  skipTags: '',
  variables: '',
  check: false,
  diff: false,
  verbosity: 0,
  forks: 0,
  timeoutSeconds: 0,
  instanceGroups: [],
  sliceCount: 1,
  instanceGroupRoutingVar: '',
  preventFallback: false,
  asked: [],
}

export const templatePrompts = templateOptions.partial()
export type TemplatePrompts = z.infer<typeof templatePrompts>

/** The `field` of a problem with one answer. */
export const ANSWER_FIELD = 'answers.'

function isJson(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

/** What a webhook was sent. The payload stays text here, so that its numbers keep their form. */
export const webhookDelivery = z.strictObject({ event: z.string(), id: z.string(), payload: z.string().refine(isJson) })
export type WebhookDelivery = z.infer<typeof webhookDelivery>

export const templateRequest = z.strictObject({
  kind: z.literal('template'),
  templateId: id,
  /** Those that the template does not ask for are ignored, with a warning. */
  prompts: templatePrompts.optional(),
  /** To the playbook's `vars_prompt`, by variable. */
  answers: z.record(z.string(), z.string().max(100_000)).optional(),
  vaultPasswords: givenVaultPasswords.optional(),
  /** Runs on this host alone, never routed or sliced: a provisioning callback. */
  callingHostId: id.optional(),
  webhook: webhookDelivery.optional(),
})
export type TemplateRequest = z.infer<typeof templateRequest>

/** Repeats a template's run with what was given at its launch, or with `stepId` just one of its buckets or slices. */
export const relaunchRequest = z.strictObject({
  kind: z.literal('template-relaunch'),
  runId: id,
  stepId: z.string().optional(),
  vaultPasswords: givenVaultPasswords.optional(),
})
export type RelaunchRequest = z.infer<typeof relaunchRequest>

export const TEMPLATE_RUN_KINDS: string[] = [templateRequest.shape.kind.value, relaunchRequest.shape.kind.value]

export function ignoredFields(asked: readonly AskableField[], prompts: TemplatePrompts = {}): AskableField[] {
  return askableField.options.filter((field) => prompts[field] !== undefined && !asked.includes(field))
}
