import { Checkbox, Chip, Group, Input, Select, SimpleGrid, Stack, TextInput } from '@mantine/core'
import { useSetState } from '@mantine/hooks'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import type { Template } from '../../shared/contract/templates.ts'
import {
  askableField,
  fieldLabels,
  templateDefaults,
  templateFields,
  type AskableField,
  type TemplateFields,
} from '../../shared/template.ts'
import { call, useApi } from '../ui/api.ts'
import { FormDialog } from '../ui/form-dialog.tsx'
import { OptionField } from './option-field.tsx'

interface TemplateDialogProps {
  /** With an `id` that template is edited. */
  initial: Partial<Template>
  onClose: () => void
}

export function TemplateDialog({ initial, onClose }: TemplateDialogProps): ReactNode {
  const navigate = useNavigate()
  const [draft, change] = useSetState({ ...templateDefaults, name: '', ...initial })
  const folders = useApi('bundles.list', {}).data?.filter(({ kind }) => kind === 'playbooks')
  const bundleId = draft.bundleId ?? (folders?.length === 1 ? folders[0]!.id : undefined)
  const playbooks = useApi('playbooks.list', bundleId ? { bundleId } : null).data?.playbooks
  const clash = draft.instanceGroupRoutingVar !== '' && draft.sliceCount > 1

  async function save(): Promise<void> {
    const whole = { ...draft, bundleId }
    const fields = Object.fromEntries(templateFields.keyof().options.map((key) => [key, whole[key]])) as TemplateFields
    const { id } = await (initial.id
      ? call('templates.update', { templateId: initial.id, changes: fields })
      : call('templates.create', fields))
    await navigate({ to: `/templates/${id}` })
  }

  const option = (field: AskableField, description?: string): ReactNode => (
    <OptionField field={field} values={draft} onChange={change} description={description} />
  )
  return (
    <FormDialog
      title={initial.id ? `Edit ${initial.name}` : 'New template'}
      size={920}
      submitLabel={initial.id ? 'Save' : 'Create'}
      disabled={!draft.name.trim() || !draft.playbook || !draft.clusterId || clash}
      onSubmit={save}
      onClose={onClose}
    >
      <SimpleGrid cols={2} spacing="lg">
        <Stack gap="sm">
          <TextInput
            data-autofocus
            label="Name"
            value={draft.name}
            onChange={(event) => change({ name: event.target.value })}
          />
          <TextInput
            label="Description"
            value={draft.description}
            onChange={(event) => change({ description: event.target.value })}
          />
          <Group grow gap="sm">
            <Select
              label="Folder"
              placeholder="Choose"
              allowDeselect={false}
              data={folders?.map(({ id, displayName }) => ({ value: String(id), label: displayName }))}
              value={bundleId ? String(bundleId) : null}
              onChange={(id) => change({ bundleId: Number(id), playbook: undefined })}
            />
            <Select
              label="Playbook"
              placeholder="Choose"
              searchable
              allowDeselect={false}
              data={playbooks?.map(({ path }) => path)}
              value={draft.playbook ?? null}
              onChange={(playbook) => change({ playbook: playbook ?? undefined })}
            />
          </Group>
          {option('clusterId')}
          {option('limit')}
          <Group grow gap="sm">
            {option('tags')}
            {option('skipTags')}
          </Group>
          {option('variables', 'YAML. Values are Jinja templates; mark plain text with !unsafe')}
        </Stack>
        <Stack gap="sm">
          <TextInput
            label="Routing variable"
            description="An inventory variable that names each host's instance group"
            placeholder="No routing"
            error={clash && 'A template cannot both route and slice.'}
            value={draft.instanceGroupRoutingVar}
            onChange={(event) => change({ instanceGroupRoutingVar: event.target.value.trim() })}
          />
          {option('instanceGroups', 'For hosts that are not routed, in order of preference')}
          <Checkbox
            label="Do not fall back to the cluster's instance groups"
            checked={draft.preventFallback}
            onChange={(event) => change({ preventFallback: event.target.checked })}
          />
          <SimpleGrid cols={2} spacing="sm">
            {option('sliceCount')}
            {option('forks')}
            {option('timeoutSeconds')}
            {option('verbosity')}
            {option('check')}
            {option('diff')}
          </SimpleGrid>
          <Input.Wrapper label="Ask at launch" labelElement="div">
            <Chip.Group multiple value={draft.asked} onChange={(asked) => change({ asked: asked as AskableField[] })}>
              <Group gap={6} mt={4} role="group" aria-label="Ask at launch">
                {askableField.options.map((field) => (
                  <Chip key={field} value={field} size="xs" variant="outline">
                    {fieldLabels[field]}
                  </Chip>
                ))}
              </Group>
            </Chip.Group>
          </Input.Wrapper>
        </Stack>
      </SimpleGrid>
    </FormDialog>
  )
}
