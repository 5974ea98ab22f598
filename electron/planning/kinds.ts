import type { RunKinds } from './run-kind.ts'

export const runKinds: RunKinds = {}
