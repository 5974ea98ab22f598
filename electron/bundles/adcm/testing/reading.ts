import { readdirSync } from 'node:fs'
import { Refusal, describeProblem } from '../../../../shared/problem.ts'
import type { AdcmBundle } from '../model.ts'
import { readAdcmBundle } from '../read-bundle.ts'

export function readFolder(root: string): AdcmBundle {
  return readAdcmBundle({ root, files: readdirSync(root, { recursive: true, encoding: 'utf8' }).sort() })
}

/** The problems that `read` is refused with, as the terminal prints them. */
export function problemsOf(read: () => unknown): string[] {
  try {
    read()
    return []
  } catch (error) {
    if (error instanceof Refusal) return error.problems.map(describeProblem)
    throw error
  }
}
