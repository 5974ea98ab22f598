import type { runMethods } from '../../../shared/contract/runs.ts'
import type { Handlers } from '../handler.ts'

export const runHandlers: Handlers<typeof runMethods> = {}
