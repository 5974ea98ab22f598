import { Stack } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { Template } from '../../shared/contract/templates.ts'
import type { Problem } from '../../shared/problem.ts'
import { askableField, type AskableField, type TemplatePrompts, type TemplateRequest } from '../../shared/template.ts'
import type { GivenVaultPasswords } from '../../shared/vault.ts'
import { LaunchVaultFields } from '../inventory/vault-fields.tsx'
import { useApi } from '../ui/api.ts'
import { OptionField } from './option-field.tsx'
import { QuestionField } from './question-field.tsx'

const HINTS: Partial<Record<AskableField, string>> = {
  variables: "Added to the template's. Values are taken as they are, never as Jinja",
  instanceGroups: "Any chosen here replace the template's groups and its routing",
}

interface TemplateForm {
  isPending: boolean
  /** Null until there is enough to launch with. */
  request: TemplateRequest | null
  /** Undefined if the template asks for nothing. */
  form: ((problems: Problem[]) => ReactNode) | undefined
  reset: () => void
}

/** What a template asks at launch, whether that is now or saved for later. */
export function useTemplateForm(template: Template | undefined): TemplateForm {
  const [prompts, setPrompts] = useState<TemplatePrompts>({})
  const [entries, setEntries] = useState<Record<string, string | null | undefined>>({})
  const [vaultPasswords, setVaultPasswords] = useState<GivenVaultPasswords>({})
  const asking = useApi('templates.questions', template ? { templateId: template.id } : null)
  const vaults = useApi('vaults.list', template ? { clusterId: template.clusterId } : null)

  function reset(): void {
    for (const set of [setPrompts, setEntries, setVaultPasswords]) set({})
  }
  if (!template || asking.isPending || vaults.isPending)
    return { isPending: true, request: null, form: undefined, reset }

  const questions = asking.data ?? []
  const values = { ...template, variables: '', instanceGroups: [], ...prompts }
  const answers = Object.fromEntries(
    Object.entries(entries).filter((entry): entry is [string, string] => typeof entry[1] === 'string'),
  )
  const unconfirmed = Object.values(entries).includes(null)
  const asked = askableField.options.filter((field) => template.asked.includes(field))
  const asksAnything = asked.length + questions.length > 0 || vaults.data?.some((vault) => vault.asked)
  const form = (problems: Problem[]): ReactNode => (
    <Stack key={template.id} gap="sm">
      {questions.map((question) => (
        <QuestionField
          key={question.name}
          question={question}
          onAnswer={(answer) => setEntries((before) => ({ ...before, [question.name]: answer }))}
        />
      ))}
      {asked.map((field) => (
        <OptionField
          key={field}
          field={field}
          values={values}
          onChange={(changes) => setPrompts((before) => ({ ...before, ...changes }))}
          description={HINTS[field]}
          error={problems.find((problem) => problem.field === field)?.message}
        />
      ))}
      <LaunchVaultFields
        clusterId={values.clusterId}
        value={vaultPasswords}
        onChange={setVaultPasswords}
        problems={problems}
      />
    </Stack>
  )
  return {
    isPending: false,
    request: unconfirmed ? null : { kind: 'template', templateId: template.id, prompts, answers, vaultPasswords },
    form: asksAnything ? form : undefined,
    reset,
  }
}
