import { useState, type ReactNode } from 'react'
import type { ActionSummary, ReservedPurpose } from '../../shared/contract/actions.ts'
import { call } from '../ui/api.ts'
import { ActionDialog } from './action-dialog.tsx'

interface ReservedAction {
  /** Opens the launch dialog if the bundle makes this change with an action, and says whether it does. */
  open: (objectId: number, purpose: ReservedPurpose) => Promise<boolean>
  dialog: ReactNode
}

export function useReservedAction(): ReservedAction {
  const [shown, setShown] = useState<{ objectId: number; action: ActionSummary }>()
  return {
    async open(objectId, purpose) {
      const action = await call('actions.reserved', { objectId, purpose })
      if (action) setShown({ objectId, action })
      return action !== null
    },
    dialog: shown && <ActionDialog {...shown} onClose={() => setShown(undefined)} />,
  }
}
