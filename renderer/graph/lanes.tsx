import { useViewport, ViewportPortal } from '@xyflow/react'
import { type ReactNode, use } from 'react'
import type { Lane } from './geometry.ts'
import classes from './graph.module.css'
import { SceneContext } from './scene.ts'

/** A band behind each open fold. Its name stays in view, and moves beside the band when it must grow to be legible. */
export function Lanes({ lanes }: { lanes: Lane[] }): ReactNode {
  const { fold } = use(SceneContext)!
  const { x: panned, zoom } = useViewport()
  return (
    <ViewportPortal>
      {lanes.map(({ name, x, y, width, height }) => (
        <div key={name} className={classes.lane} style={{ left: x, top: y, width, height }}>
          <button
            type="button"
            title={`Fold ${name}`}
            aria-expanded
            data-beside={zoom < 0.6 || undefined}
            style={{
              marginLeft: Math.min(Math.max(0, -panned / zoom - x), width - 160),
              fontSize: Math.max(14, 11 / zoom),
            }}
            onClick={() => fold(name)}
          >
            {name}
          </button>
        </div>
      ))}
    </ViewportPortal>
  )
}
