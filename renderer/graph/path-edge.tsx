import type { Edge as FlowEdge, EdgeProps } from '@xyflow/react'
import { type ReactNode, use } from 'react'
import { edgeMeanings } from '../../shared/workflow.ts'
import type { Layout } from './geometry.ts'
import classes from './graph.module.css'
import type { Box } from './outline.ts'
import { SceneContext } from './scene.ts'

export type PathEdgeType = FlowEdge<{ edge: Layout['edges'][number]; ends: Box[] }, 'path'>

export function touches(ends: readonly Box[], stepId: string | null): boolean {
  return stepId !== null && ends.some((box) => box.stepIds.includes(stepId))
}

export function PathEdge({ data }: EdgeProps<PathEdgeType>): ReactNode {
  const { highlighted, selectedId, tracing } = use(SceneContext)!
  const { edge, ends } = data!
  const lit = highlighted && ends.every((box) => box.stepIds.some((id) => highlighted.has(id)))
  const near = touches(ends, selectedId)
  if (edge.crosses && !near && !(lit && tracing)) return null
  return (
    <path
      d={edge.path}
      className={classes.edge}
      data-when={edge.when}
      data-returns={edge.returns || undefined}
      data-lit={lit}
      data-near={near || undefined}
      markerEnd="url(#plan-arrow)"
    >
      <title>{edgeMeanings[edge.when]}</title>
    </path>
  )
}

export function ArrowHead(): ReactNode {
  return (
    <svg width={0} height={0} style={{ position: 'absolute' }} aria-hidden>
      <marker
        id="plan-arrow"
        viewBox="0 0 8 8"
        refX={8}
        refY={4}
        markerWidth={7}
        markerHeight={7}
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0,0L8,4L0,8z" fill="context-stroke" />
      </marker>
    </svg>
  )
}

/** Explains the kinds of edge, when there is more than the usual one. */
export function EdgeLegend({ edges }: Pick<Layout, 'edges'>): ReactNode {
  if (edges.some(({ crosses }) => crosses))
    return <div className={classes.legend}>Select a step to see its links to other folds</div>
  const kinds = new Map(
    edges.map(({ when, returns }) => [returns ? 'Back to an earlier box' : edgeMeanings[when], { when, returns }]),
  )
  if (edges.every(({ when, returns }) => when === 'success' && !returns)) return null
  return (
    <div className={classes.legend}>
      {[...kinds].map(([meaning, { when, returns }]) => (
        <span key={meaning}>
          <svg width={22} height={8} aria-hidden>
            <path d="M0,4H22" className={classes.edge} data-when={when} data-returns={returns || undefined} />
          </svg>
          {meaning}
        </span>
      ))}
    </div>
  )
}
