import type { ReactNode } from 'react'
import type { TargetInput } from '../../shared/target.ts'

export interface TargetChoice {
  target: TargetInput
  /** A short name for it, and what it launches in words. */
  name: string
  runs: string
}

/** The controls for one kind of launch, and what they amount to once they are filled in. */
export interface TargetForm {
  field: ReactNode
  choice: TargetChoice | undefined
}

export function optionsOf(items: readonly { id: number; name: string }[] = []): { value: string; label: string }[] {
  return items.map(({ id, name }) => ({ value: String(id), label: name }))
}
