import { createContext, type ReactNode } from 'react'
import type { Step } from '../../shared/plan.ts'
import type { Point } from './geometry.ts'
import type { Progress } from './progress.ts'

/** All that changes how boxes and edges look without moving them. */
export interface Scene {
  steps: ReadonlyMap<string, Step>
  progress: Progress | undefined
  selectedId: string | null
  /** When set, all other steps fade. */
  highlighted: ReadonlySet<string> | undefined
  /** The highlighted steps are one path, all of whose edges are drawn. */
  tracing: boolean
  badge: ((stepIds: string[]) => ReactNode) | undefined
  select: (stepId: string | null) => void
  fold: (fold: string) => void
  unfold: (fold: string) => void
  hasMenu: (step: Step) => boolean
  openMenu: (step: Step, at: Point) => void
}

export const SceneContext = createContext<Scene | null>(null)
