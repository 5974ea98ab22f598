import { Checkbox, Input, NumberInput, Select, TextInput } from '@mantine/core'
import type { ReactNode } from 'react'
import { fieldLabels, type AskableField, type TemplatePrompts } from '../../shared/template.ts'
import { InstanceGroupsSelect } from '../nodes/group-select.tsx'
import { useApi } from '../ui/api.ts'
import { CodeEditor } from '../ui/code-editor.tsx'

const PLACEHOLDERS = { limit: 'All hosts, or a pattern such as web:!web3', tags: 'All tasks', skipTags: 'None' }
const NUMBERS = {
  verbosity: { min: 0, max: 5, placeholder: 'Normal' },
  forks: { min: 0, max: 5000, placeholder: 'Automatic' },
  timeoutSeconds: { min: 0, placeholder: 'None' },
  sliceCount: { min: 1, max: 500, placeholder: '1' },
}

interface OptionFieldProps {
  field: AskableField
  values: TemplatePrompts
  onChange: (changes: TemplatePrompts) => void
  description?: string
  error?: string
}

function ClusterField({ values, onChange, ...common }: Omit<OptionFieldProps, 'field'>): ReactNode {
  const clusters = useApi('clusters.list', {}).data?.filter(({ kind }) => kind !== 'adcm')
  return (
    <Select
      {...common}
      label={fieldLabels.clusterId}
      placeholder={clusters?.length === 0 ? 'First import an inventory, under Clusters' : 'Choose'}
      allowDeselect={false}
      data={clusters?.map(({ id, name }) => ({ value: String(id), label: name }))}
      value={values.clusterId ? String(values.clusterId) : null}
      onChange={(id) => onChange({ clusterId: Number(id) })}
    />
  )
}

/** One option, as both the template's editor and its launch form show it. */
export function OptionField({ field, ...props }: OptionFieldProps): ReactNode {
  const { values, onChange, description, error } = props
  const common = { label: fieldLabels[field], description, error }
  const set = (value: string | number | boolean): void => onChange({ [field]: value })
  switch (field) {
    case 'clusterId':
      return <ClusterField {...props} />
    case 'instanceGroups':
      return (
        <InstanceGroupsSelect
          {...common}
          value={values.instanceGroups}
          onChange={(instanceGroups) => onChange({ instanceGroups })}
        />
      )
    case 'variables':
      return (
        <Input.Wrapper {...common}>
          <CodeEditor
            label={common.label}
            language="yaml"
            placeholder="name: value"
            maxHeight={160}
            value={values.variables ?? ''}
            onChange={set}
          />
        </Input.Wrapper>
      )
    case 'check':
    case 'diff':
      return <Checkbox {...common} checked={values[field]} onChange={(event) => set(event.target.checked)} />
    case 'limit':
    case 'tags':
    case 'skipTags':
      return (
        <TextInput
          {...common}
          placeholder={PLACEHOLDERS[field]}
          value={values[field]}
          onChange={(event) => set(event.target.value)}
        />
      )
    default: {
      const { min } = NUMBERS[field]
      return (
        <NumberInput
          {...common}
          {...NUMBERS[field]}
          allowDecimal={false}
          value={values[field] || ''}
          onChange={(typed) => set(typed === '' ? 0 : Math.max(Number(typed), min))}
          onBlur={() => set(Math.max(values[field] ?? min, min))}
        />
      )
    }
  }
}
