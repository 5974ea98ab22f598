import { Stack } from '@mantine/core'
import { useSetState } from '@mantine/hooks'
import { useState, type ReactNode } from 'react'
import type { Template } from '../../shared/contract/templates.ts'
import type { Problem } from '../../shared/problem.ts'
import { askableField, type AskableField, type TemplatePrompts } from '../../shared/template.ts'
import type { GivenVaultPasswords } from '../../shared/vault.ts'
import { SourceNotice } from '../bundles/source-notice.tsx'
import { LaunchVaultFields } from '../inventory/vault-fields.tsx'
import { LaunchDialog } from '../launch/launch-dialog.tsx'
import { useApi } from '../ui/api.ts'
import { OptionField } from './option-field.tsx'
import { QuestionField } from './question-field.tsx'

const HINTS: Partial<Record<AskableField, string>> = {
  variables: "Added to the template's. Values are taken as they are, never as Jinja",
  instanceGroups: "Any chosen here replace the template's groups and its routing",
}

export function TemplateLaunchDialog({ template, onClose }: { template: Template; onClose: () => void }): ReactNode {
  const [prompts, setPrompts] = useSetState<TemplatePrompts>({})
  const [entries, setEntries] = useSetState<Record<string, string | null | undefined>>({})
  const [vaultPasswords, setVaultPasswords] = useState<GivenVaultPasswords>({})
  const values = { ...template, variables: '', instanceGroups: [], ...prompts }
  const { data: questions = [], isPending } = useApi('templates.questions', { templateId: template.id })
  const vaults = useApi('vaults.list', { clusterId: template.clusterId })
  if (isPending || vaults.isPending) return null

  const answers = Object.fromEntries(
    Object.entries(entries).filter((entry): entry is [string, string] => typeof entry[1] === 'string'),
  )
  const unconfirmed = Object.values(entries).includes(null)
  const asked = askableField.options.filter((field) => template.asked.includes(field))
  const asksAnything = asked.length + questions.length > 0 || vaults.data?.some((vault) => vault.asked)
  const form = (problems: Problem[]): ReactNode => (
    <Stack gap="sm">
      {questions.map((question) => (
        <QuestionField
          key={question.name}
          question={question}
          onAnswer={(answer) => setEntries({ [question.name]: answer })}
        />
      ))}
      {asked.map((field) => (
        <OptionField
          key={field}
          field={field}
          values={values}
          onChange={setPrompts}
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
  return (
    <LaunchDialog
      title={template.name}
      request={unconfirmed ? null : { kind: 'template', templateId: template.id, prompts, answers, vaultPasswords }}
      notice={<SourceNotice bundleId={template.bundleId} />}
      form={asksAnything ? form : undefined}
      onClose={onClose}
    />
  )
}
