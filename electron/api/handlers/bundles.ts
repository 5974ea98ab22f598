import type { bundleMethods } from '../../../shared/contract/bundles.ts'
import type { Handlers } from '../handler.ts'

export const bundleHandlers: Handlers<typeof bundleMethods> = {}
