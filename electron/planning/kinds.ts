import { actionKind } from './actions/action-kind.ts'
import { operationsKind } from './operations/operations-kind.ts'
import type { RunKinds } from './run-kind.ts'
import { relaunchKind, templateKind } from './templates/template-kind.ts'

export const runKinds: RunKinds = {
  action: actionKind,
  operations: operationsKind,
  template: templateKind,
  'template-relaunch': relaunchKind,
}
