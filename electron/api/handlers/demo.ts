import type { demoMethods } from '../../../shared/contract/demo.ts'
import type { Handlers } from '../handler.ts'

export const demoHandlers: Handlers<typeof demoMethods> = {}
