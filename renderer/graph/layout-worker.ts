import { layOut } from './layout.ts'
import { outline, type Simplification } from './outline.ts'
import type { Dag } from './relations.ts'

export interface LayoutRequest extends Simplification {
  dag: Dag
  columns: number
}

addEventListener('message', ({ data }: MessageEvent<LayoutRequest>) => {
  postMessage(layOut(outline(data.dag, data), data.columns))
})
