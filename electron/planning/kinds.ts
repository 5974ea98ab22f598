import { actionKind } from './actions/action-kind.ts'
import { operationsKind } from './operations/operations-kind.ts'
import type { RunKinds } from './run-kind.ts'

export const runKinds: RunKinds = { action: actionKind, operations: operationsKind }
