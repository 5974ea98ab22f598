import { useBlocker } from '@tanstack/react-router'
import { confirmDiscard } from './confirm.tsx'

/** While `unsaved` holds, leaving the page or closing the window asks first. */
export function useUnsavedGuard(unsaved: boolean): void {
  useBlocker({ disabled: !unsaved, shouldBlockFn: async () => !(await confirmDiscard()) })
}
