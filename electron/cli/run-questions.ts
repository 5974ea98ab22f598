import { createInterface, type Interface } from 'node:readline'
import type { Question } from '../../shared/contract/questions.ts'
import { Refusal } from '../../shared/problem.ts'
import { readSecrets } from './read-secret.ts'
import type { Terminal } from './terminal.ts'

/** Reads the answer without holding up the run's progress. */
function prompt({ connection }: Terminal, { id: questionId, hidden }: Question): Interface {
  // With no output, a terminal interface echoes nothing.
  const lines = createInterface({ input: process.stdin, terminal: hidden })
  return lines
    .on('SIGINT', () => process.kill(process.pid, 'SIGINT'))
    .once('line', (answer) => {
      lines.close()
      // Refused only if someone else was quicker, which the progress shows.
      void connection.request({ method: 'questions.answer', input: { questionId, answer } })
    })
}

/**
 * Each call puts the run's first open question to the terminal, and takes back one that no longer waits. A script that
 * launched the run cannot answer, so there the pause is declined rather than left to hang.
 */
export function questionAsker(
  terminal: Terminal,
  runId: number,
  launchedHere: boolean,
): (ended: boolean) => Promise<void> {
  let asked: { id: string; lines?: Interface } | undefined
  return async (ended) => {
    const [question] = ended ? [] : await terminal.call('questions.list', { runId })
    if (question?.id === asked?.id) return
    asked?.lines?.close()
    asked = question && { id: question.id }
    if (!question) return
    terminal.note(`paused      ${question.step} › ${question.task}\n${question.prompt}`.trim())
    if (process.stdin.isTTY) {
      terminal.note('Type any answer, and press Enter to continue.')
      asked = { id: question.id, lines: prompt(terminal, question) }
    } else if (launchedHere) {
      terminal.note('There is no terminal to answer on, so the job is stopped.')
      await terminal.connection.request({ method: 'questions.decline', input: { questionId: question.id } })
    } else terminal.note(`Answer on the run's page, or with "windlass run answer ${runId}".`)
  }
}

export async function answerPause(
  terminal: Terminal,
  runId: number,
  text: string | undefined,
  { decline }: { decline?: true },
): Promise<void> {
  const [question] = await terminal.call('questions.list', { runId })
  if (!question) throw new Refusal('conflict', `Run ${runId} does not wait for an answer.`)
  const questionId = question.id
  if (decline) await terminal.call('questions.decline', { questionId })
  else {
    const answer = text ?? (question.hidden ? (await readSecrets([question.prompt || question.task]))[0] : '')
    await terminal.call('questions.answer', { questionId, answer })
  }
  terminal.print(question, `${decline ? 'Declined' : 'Answered'} “${question.task}”.`)
}
