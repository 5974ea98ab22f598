import type { runMethods } from '../../../shared/contract/runs.ts'
import { Refusal } from '../../../shared/problem.ts'
import type { Handlers } from '../handler.ts'

function unavailable(): never {
  throw new Refusal('unavailable', 'Runs are not available yet.')
}

export const runHandlers: Handlers<typeof runMethods> = {
  'runs.preview': unavailable,
  'runs.launch': unavailable,
  'runs.list': unavailable,
  'runs.get': unavailable,
  'runs.plan': unavailable,
  'runs.steps': unavailable,
  'runs.cancel': unavailable,
  'runs.wait': unavailable,
}
