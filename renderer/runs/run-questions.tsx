import { Button, Group, TextInput } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { Question } from '../../shared/contract/questions.ts'
import { useApi, useCommand } from '../ui/api.ts'
import { Notice } from '../ui/failure.tsx'
import classes from './runs.module.css'

function Asked({ question: { id: questionId, step, task, prompt, hidden } }: { question: Question }): ReactNode {
  const [answer, setAnswer] = useState('')
  const proceed = useCommand('questions.answer')
  const decline = useCommand('questions.decline')
  return (
    <Notice tone="warning" title={`Paused: ${step} › ${task}`}>
      <form
        onSubmit={(event) => {
          event.preventDefault()
          proceed.mutate({ questionId, answer })
        }}
      >
        <div className={classes.message}>{prompt || 'The playbook waits for your confirmation.'}</div>
        <Group gap="xs" mt={6}>
          <TextInput
            aria-label="Answer"
            placeholder="Answer, if it asks for one"
            type={hidden ? 'password' : 'text'}
            w={280}
            value={answer}
            onChange={(event) => setAnswer(event.target.value)}
          />
          <Button type="submit">Continue</Button>
          <Button variant="default" onClick={() => decline.mutate({ questionId })}>
            Stop the job
          </Button>
        </Group>
      </form>
    </Notice>
  )
}

/** The `pause` tasks of a run that wait for the operator. */
export function RunQuestions({ runId }: { runId: number }): ReactNode {
  const { data = [] } = useApi('questions.list', { runId })
  return data.map((question) => <Asked key={question.id} question={question} />)
}
