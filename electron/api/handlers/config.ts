import type { configMethods } from '../../../shared/contract/config.ts'
import type { Handlers } from '../handler.ts'

export const configHandlers: Handlers<typeof configMethods> = {}
