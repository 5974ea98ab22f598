import { and, eq } from 'drizzle-orm'
import { randomUUID } from 'node:crypto'
import type { Question } from '../../shared/contract/questions.ts'
import { Refusal } from '../../shared/problem.ts'
import type { Asker } from '../ansible/pauses.ts'
import type { PlaybookOutcome } from '../ansible/verdict.ts'
import { jobs } from '../store/schema/runs.ts'
import type { Store } from '../store/store.ts'
import type { Execution } from './executors.ts'

interface Decision {
  operator: string | null
  /** Null stops the job. */
  answer: string | null
}

interface Waiting {
  dataDir: string
  runId: number
  question: Question
  settle: (decision: Decision) => void
}

/** By the question's id. They last no longer than their jobs' processes, and answers are never stored. */
const waiting = new Map<string, Waiting>()

function lineageOf(store: Store, runId: number): number[] {
  const parent = store.db
    .select()
    .from(jobs)
    .where(and(eq(jobs.status, 'running'), eq(jobs.childRunId, runId)))
    .get()
  return [runId, ...(parent ? lineageOf(store, parent.runId) : [])]
}

/** With those of the runs that a workflow has launched. */
export function questionsOf(store: Store, runId: number): Question[] {
  const here = [...waiting.values()].filter(({ dataDir }) => dataDir === store.dataDir)
  return here.filter((each) => lineageOf(store, each.runId).includes(runId)).map(({ question }) => question)
}

export function settleQuestion({ dataDir }: Store, questionId: string, decision: Decision): void {
  const found = waiting.get(questionId)
  if (found?.dataDir !== dataDir) throw new Refusal('conflict', 'This pause no longer waits for an answer.')
  waiting.delete(questionId)
  found.settle(decision)
}

/** A pause that is declined ends the job's processes, so that neither `ignore_errors` nor `rescue` gets past it. */
export async function withQuestions(
  { run: { store, id: runId }, step, log, signal }: Execution,
  play: (ask: Asker, signal: AbortSignal) => Promise<PlaybookOutcome>,
): Promise<PlaybookOutcome> {
  const declined = new AbortController()
  const ask: Asker = (pause, reply, withdrawn) => {
    const question = { ...pause, id: randomUUID(), step: step.title }
    function settle({ operator, answer }: Decision): void {
      const by = operator === null ? '' : ` by ${operator}`
      if (answer === null)
        return declined.abort(`The pause “${pause.task}” asked for an answer, and was declined${by}.`)
      log.writeLines([`The pause was answered${by}.`])
      reply(answer)
    }
    waiting.set(question.id, { dataDir: store.dataDir, runId, question, settle })
    withdrawn.addEventListener('abort', () => {
      if (waiting.delete(question.id)) store.publish({ topic: 'estate' })
    })
    log.writeLines([`Waiting for the operator. ${pause.prompt}`.trim()])
    store.publish({ topic: 'estate' })
  }
  const outcome = await play(ask, AbortSignal.any([signal, declined.signal]))
  return declined.signal.aborted ? { ...outcome, status: 'failed', reason: declined.signal.reason } : outcome
}
