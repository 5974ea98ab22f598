import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { templateMethods } from '../../../shared/contract/templates.ts'
import { templateDefaults } from '../../../shared/template.ts'
import { requireUse } from '../../access/authorise.ts'
import { openQuestions } from '../../planning/templates/extra-variables.ts'
import { findPlaybook, playbookFolder } from '../../planning/templates/playbook.ts'
import { deleteTemplate, saveTemplate } from '../../planning/templates/save.ts'
import { getTemplate, listTemplates, showTemplate } from '../../planning/templates/stored.ts'
import type { Handlers } from '../handler.ts'

export const templateHandlers: Handlers<typeof templateMethods> = {
  'playbooks.list'({ bundleId }, { store }) {
    const { playbooks, inventories, bundle } = playbookFolder(store, bundleId)
    return {
      playbooks: playbooks.map(({ path, title }) => ({ path, title })),
      inventories: inventories.map((path) => join(bundle.source, path)).filter((path) => existsSync(path)),
    }
  },
  'templates.list': (_, { store }) => listTemplates(store).map(showTemplate),
  'templates.get': ({ templateId }, { store }) => showTemplate(getTemplate(store, templateId)),
  'templates.questions'({ templateId }, { store }) {
    const template = getTemplate(store, templateId)
    return openQuestions(findPlaybook(store, template).prompts, template.variables).map((prompt) => ({
      name: prompt.name,
      label: prompt.label,
      private: prompt.private,
      confirm: prompt.confirm,
      required: prompt.default === null,
      default: prompt.private ? null : prompt.default,
    }))
  },
  'templates.create'(fields, { store, operator }) {
    requireUse(store, operator, fields.instanceGroups ?? [])
    return showTemplate(saveTemplate(store, templateDefaults, fields))
  },
  'templates.update'({ templateId, changes }, { store, operator }) {
    const before = getTemplate(store, templateId)
    requireUse(store, operator, new Set(changes.instanceGroups).difference(new Set(before.instanceGroups)))
    return showTemplate(saveTemplate(store, showTemplate(before), changes, templateId))
  },
  'templates.delete'({ templateId }, { store }) {
    deleteTemplate(store, templateId)
    return {}
  },
}
