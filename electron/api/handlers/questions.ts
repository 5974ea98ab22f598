import type { questionMethods } from '../../../shared/contract/questions.ts'
import { getRun } from '../../runs/history.ts'
import { questionsOf, settleQuestion } from '../../runs/questions.ts'
import type { Handlers } from '../handler.ts'

export const questionHandlers: Handlers<typeof questionMethods> = {
  'questions.list': ({ runId }, { store, runner }) => questionsOf(store, getRun(store, runner.liveness, runId).id),
  'questions.answer'({ questionId, answer }, { store, operator }) {
    settleQuestion(store, questionId, { operator, answer })
    return {}
  },
  'questions.decline'({ questionId }, { store, operator }) {
    settleQuestion(store, questionId, { operator, answer: null })
    return {}
  },
}
