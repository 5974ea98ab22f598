import { Select } from '@mantine/core'
import { useState } from 'react'
import { useTemplateForm } from '../templates/template-form.tsx'
import { useApi } from '../ui/api.ts'
import { optionsOf, type TargetForm } from './target-choice.ts'

export function useTemplateTarget(): TargetForm {
  const { data: templates } = useApi('templates.list', {})
  const [chosenId, choose] = useState<string | null>(null)
  const template = templates?.find(({ id }) => String(id) === chosenId)
  const { request, form, reset } = useTemplateForm(template)
  const field = (
    <>
      <Select
        label="Job template"
        searchable
        placeholder={templates?.length === 0 ? 'First create one, under Templates' : 'Choose'}
        data={optionsOf(templates)}
        value={chosenId}
        onChange={(id) => {
          choose(id)
          reset()
        }}
      />
      {form?.([])}
    </>
  )
  if (!template || !request) return { field, choice: undefined }
  return { field, choice: { target: { request }, name: template.name, runs: `Template ${template.name}` } }
}
