import type { connectionMethods } from '../../../shared/contract/connections.ts'
import type { Handlers } from '../handler.ts'

export const connectionHandlers: Handlers<typeof connectionMethods> = {}
