import { refuseIfAny } from '../../../shared/problem.ts'
import {
  ANSWER_FIELD,
  askableField,
  ignoredFields,
  type AskableField,
  type TemplateOptions,
  type TemplatePrompts,
} from '../../../shared/template.ts'
import type { Playbook } from '../../bundles/playbooks/model.ts'
import type { Inventory } from '../../formats/inventory/model.ts'
import type { Store } from '../../store/store.ts'
import { loadInventory, narrowInventory, type ClusterHost } from '../../topology/inventory/stored.ts'
import { findPlaybook } from './playbook.ts'
import type { LaunchInput } from './state.ts'
import { getTemplate, type StoredTemplate } from './stored.ts'

/** A template joined with what one launch gives it. */
export interface LaunchSettings {
  template: StoredTemplate
  playbook: Playbook & { root: string }
  /** With only the prompts that the template asks for. */
  input: LaunchInput & { prompts: TemplatePrompts }
  ignored: AskableField[]
  options: Omit<TemplateOptions, 'variables'>
  /** Of the enabled hosts. */
  inventory: Inventory
  /** Enabled or not. */
  hosts: ClusterHost[]
}

/** A relaunch names the cluster of its first run, whichever the template has now. */
export function launchSettings(store: Store, given: LaunchInput, clusterId?: number): LaunchSettings {
  const { templateId, answers, callingHostId, webhook, prompts: offered = {} } = given
  const template = getTemplate(store, templateId)
  // An empty list of instance groups chooses nothing, so it overrides nothing.
  const counts = (field: AskableField): boolean =>
    field === 'instanceGroups' ? Boolean(offered[field]?.length) : offered[field] !== undefined
  const accepted = askableField.options.filter((field) => template.asked.includes(field) && counts(field))
  const prompts: TemplatePrompts = Object.fromEntries(accepted.map((field) => [field, offered[field]]))
  const stored = loadInventory(store, clusterId ?? prompts.clusterId ?? template.clusterId)
  return {
    template,
    playbook: findPlaybook(store, template),
    input: { templateId, prompts, answers, callingHostId, webhook },
    ignored: ignoredFields(template.asked, offered),
    options: { ...template, ...prompts, clusterId: stored.cluster.id },
    inventory: narrowInventory(stored, ({ enabled }) => enabled),
    hosts: [...stored.hosts.values()],
  }
}

export function refuseStrayAnswers({ playbook, input }: LaunchSettings): void {
  const stray = Object.keys(input.answers ?? {}).filter((name) => !playbook.prompts.some((one) => one.name === name))
  refuseIfAny(
    stray.map((name) => ({ field: ANSWER_FIELD + name, message: `${playbook.path} does not ask for this.` })),
    'Some answers belong to no question.',
  )
}
