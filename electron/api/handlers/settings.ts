import type { settingsMethods } from '../../../shared/contract/settings.ts'
import type { Handlers } from '../handler.ts'

export const settingsHandlers: Handlers<typeof settingsMethods> = {}
