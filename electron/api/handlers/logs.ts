import type { logMethods } from '../../../shared/contract/logs.ts'
import { Refusal } from '../../../shared/problem.ts'
import type { Handlers } from '../handler.ts'

function unavailable(): never {
  throw new Refusal('unavailable', 'Runs are not available yet.')
}

export const logHandlers: Handlers<typeof logMethods> = {
  'logs.info': unavailable,
  'logs.read': unavailable,
  'logs.pick': unavailable,
  'logs.search': unavailable,
  'logs.filter': unavailable,
  'logs.tasks': unavailable,
  'logs.hosts': unavailable,
  'logs.matrix': unavailable,
  'logs.failures': unavailable,
  'logs.save': unavailable,
}
