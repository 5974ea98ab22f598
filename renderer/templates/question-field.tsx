import { Checkbox, PasswordInput, Stack, TextInput } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { Question } from '../../shared/contract/templates.ts'

interface QuestionFieldProps {
  question: Question
  /** Undefined while it is unanswered, and null while its two entries differ. */
  onAnswer: (answer: string | null | undefined) => void
}

/** One entry of a playbook's `vars_prompt`. */
export function QuestionField({ question, onAnswer }: QuestionFieldProps): ReactNode {
  const [entry, setEntry] = useState({ text: '', again: '', empty: false })
  const Field = question.private ? PasswordInput : TextInput

  function change(changes: Partial<typeof entry>): void {
    const next = { ...entry, ...changes }
    setEntry(next)
    if (next.empty) onAnswer('')
    else onAnswer(question.confirm && next.text !== next.again ? null : next.text || undefined)
  }

  return (
    <Stack gap={6}>
      <Field
        label={question.label}
        withAsterisk={question.required}
        placeholder={question.default ?? (question.required ? '' : "The playbook's default")}
        disabled={entry.empty}
        value={entry.text}
        onChange={(event) => change({ text: event.currentTarget.value })}
      />
      {question.confirm && (
        <Field
          label={`${question.label} (again)`}
          disabled={entry.empty}
          error={entry.again !== entry.text && 'Type the same again.'}
          value={entry.again}
          onChange={(event) => change({ again: event.currentTarget.value })}
        />
      )}
      {question.required && entry.text === '' && (
        <Checkbox
          label="Leave it empty"
          checked={entry.empty}
          onChange={(event) => change({ empty: event.target.checked })}
        />
      )}
    </Stack>
  )
}
