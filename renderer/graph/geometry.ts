import type { Edge } from '../../shared/plan.ts'
import type { Box } from './outline.ts'

export const boxSize = { width: 208, height: 48 }
export const gap = 40

export interface Point {
  x: number
  y: number
}

/** The band that holds the boxes of one open fold. */
export interface Lane extends Point {
  name: string
  width: number
  height: number
}

export interface Layout {
  lanes: Lane[]
  /** With their top left corners. */
  boxes: (Box & Point)[]
  /** With their SVG paths. One that `crosses` from lane to lane is drawn only when it matters. */
  edges: (Edge & { path: string; returns: boolean; crosses: boolean })[]
}

/** How many boxes fit side by side at full size. */
export function columnsIn(width: number): number {
  return Math.max(1, Math.floor(width / (boxSize.width + gap)))
}

export function boundsOf(corners: readonly Point[]): Point & typeof boxSize {
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)]
  const [x, y] = [Math.min(...xs), Math.min(...ys)]
  return { x, y, width: Math.max(...xs) - x + boxSize.width, height: Math.max(...ys) - y + boxSize.height }
}
