import type { actionMethods } from '../../../shared/contract/actions.ts'
import type { Handlers } from '../handler.ts'

export const actionHandlers: Handlers<typeof actionMethods> = {}
