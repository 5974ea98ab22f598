import type { topologyMethods } from '../../../shared/contract/topology.ts'
import type { Handlers } from '../handler.ts'

export const topologyHandlers: Handlers<typeof topologyMethods> = {}
