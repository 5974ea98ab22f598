import '@xyflow/react/dist/base.css'
import { ActionIcon } from '@mantine/core'
import { IconFocusCentered, IconMinus, IconPlus } from '@tabler/icons-react'
import { Background, getViewportForBounds, MiniMap, Panel, Position, ReactFlow, useReactFlow } from '@xyflow/react'
import { type ReactNode, use, useEffect, useEffectEvent, useMemo, useRef } from 'react'
import { statusLooks } from '../ui/status.tsx'
import { BoxNode, type BoxNodeType } from './box-node.tsx'
import { boundsOf, boxSize, type Layout } from './geometry.ts'
import classes from './graph.module.css'
import { Lanes } from './lanes.tsx'
import { ArrowHead, EdgeLegend, PathEdge, type PathEdgeType, touches } from './path-edge.tsx'
import { combinedStatus, statusOf } from './progress.ts'
import { SceneContext } from './scene.ts'

const nodeTypes = { box: BoxNode }
const edgeTypes = { path: PathEdge }
const zooms = { least: 0.05, legible: 0.75, fitted: 1.15, most: 2 }
const margin = 40

// Sizes and handles are given rather than measured, so boxes out of view never have to be drawn.
const handles = [
  { type: 'target' as const, position: Position.Left, x: 0, y: boxSize.height / 2 },
  { type: 'source' as const, position: Position.Right, x: boxSize.width, y: boxSize.height / 2 },
]

function toFlow({ boxes, edges }: Layout): { nodes: BoxNodeType[]; edges: PathEdgeType[] } {
  const byId = new Map(boxes.map((box) => [box.id, box]))
  return {
    nodes: boxes.map((box) => ({
      id: box.id,
      type: 'box',
      position: { x: box.x, y: box.y },
      data: { box },
      handles,
      measured: boxSize,
      ...boxSize,
    })),
    edges: edges.map((edge, index) => ({
      id: String(index),
      type: 'path',
      source: edge.from,
      target: edge.to,
      data: { edge, ends: [byId.get(edge.from)!, byId.get(edge.to)!] },
    })),
  }
}

interface CanvasProps {
  layout: Layout
  width: number
  height: number
  /** The step to keep in view. */
  focusId: string | null
}

export function Canvas({ layout, width, height, focusId }: CanvasProps): ReactNode {
  const { progress, select, selectedId } = use(SceneContext)!
  const flow = useReactFlow()
  const { nodes, edges } = useMemo(() => toFlow(layout), [layout])
  const crowded = nodes.length > 60
  // An edge that passes behind a box seems to start there, so those of the selected step are drawn on top.
  const stackedEdges = useMemo(
    () =>
      edges.map((edge) =>
        (crowded || edge.data!.edge.crosses) && touches(edge.data!.ends, selectedId) ? { ...edge, zIndex: 1 } : edge,
      ),
    [edges, crowded, selectedId],
  )
  const movedByHand = useRef(false)
  const bounds = useMemo(() => boundsOf(layout.boxes), [layout])
  const whole = getViewportForBounds(bounds, width, height, zooms.least, zooms.fitted, `${margin}px`)
  const focus = layout.boxes.find((box) => focusId !== null && box.stepIds.includes(focusId))

  /** Centres a box, but shows no more empty canvas than it must. */
  function viewOf(box: Layout['boxes'][number], zoom: number): typeof whole {
    const offset = (view: number, centre: number, start: number, length: number): number =>
      length * zoom + 2 * margin <= view
        ? (view - length * zoom) / 2 - start * zoom
        : Math.min(margin - start * zoom, Math.max(view - margin - (start + length) * zoom, view / 2 - centre * zoom))
    return {
      zoom,
      x: offset(width, box.x + boxSize.width / 2, bounds.x, bounds.width),
      y: offset(height, box.y + boxSize.height / 2, bounds.y, bounds.height),
    }
  }

  const opening = whole.zoom >= zooms.legible ? whole : viewOf(focus ?? layout.boxes[0]!, zooms.legible)
  const frame = useEffectEvent(() => void flow.setViewport(opening))
  const reveal = useEffectEvent(() => {
    if (!focus) return
    const { x, y, zoom } = flow.getViewport()
    const [left, top] = [focus.x * zoom + x, focus.y * zoom + y]
    const inView =
      left >= 0 && top >= 0 && left + boxSize.width * zoom <= width && top + boxSize.height * zoom <= height
    if (!inView) void flow.setViewport(viewOf(focus, zoom))
  })
  useEffect(() => reveal(), [focusId])
  useEffect(() => {
    movedByHand.current = false
  }, [layout])
  useEffect(() => {
    if (!movedByHand.current) frame()
  }, [layout, width, height])

  function moveByHand(move: () => Promise<unknown>): void {
    movedByHand.current = true
    void move()
  }

  const colourOf = ({ data }: BoxNodeType): string =>
    progress
      ? statusLooks[combinedStatus(data.box.stepIds.map((id) => statusOf(progress, id)))].colour
      : 'var(--text-muted)'

  return (
    <ReactFlow
      className={crowded && layout.lanes.length === 0 ? `${classes.canvas} ${classes.crowded}` : classes.canvas}
      nodes={nodes}
      edges={stackedEdges}
      nodeTypes={nodeTypes}
      edgeTypes={edgeTypes}
      defaultViewport={opening}
      minZoom={zooms.least}
      maxZoom={zooms.most}
      onlyRenderVisibleElements={crowded}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      zoomOnDoubleClick={false}
      deleteKeyCode={null}
      panActivationKeyCode={null}
      onMove={(event) => (movedByHand.current ||= Boolean(event))}
      onPaneClick={() => select(null)}
    >
      <ArrowHead />
      <Lanes lanes={layout.lanes} />
      <Background gap={16} color="var(--border)" size={1.5} />
      <Panel position="bottom-left" className={classes.controls}>
        <ActionIcon.Group>
          <ActionIcon variant="default" aria-label="Zoom out" onClick={() => moveByHand(() => flow.zoomOut())}>
            <IconMinus size={14} />
          </ActionIcon>
          <ActionIcon variant="default" aria-label="Zoom in" onClick={() => moveByHand(() => flow.zoomIn())}>
            <IconPlus size={14} />
          </ActionIcon>
          <ActionIcon
            variant="default"
            aria-label="Show the whole plan"
            onClick={() => moveByHand(() => flow.setViewport(whole))}
          >
            <IconFocusCentered size={14} />
          </ActionIcon>
        </ActionIcon.Group>
        <EdgeLegend edges={layout.edges} />
      </Panel>
      {whole.zoom < zooms.legible && (
        <MiniMap<BoxNodeType>
          pannable
          zoomable
          nodeColor={colourOf}
          className={classes.map}
          style={{ width: 168, height: 96 }}
        />
      )}
    </ReactFlow>
  )
}
