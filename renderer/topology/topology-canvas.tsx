import '@xyflow/react/dist/base.css'
import { useElementSize } from '@mantine/hooks'
import { Background, BaseEdge, Handle, MarkerType, Position, ReactFlow } from '@xyflow/react'
import type { Edge, EdgeProps, Node, NodeProps } from '@xyflow/react'
import { type ReactNode, useMemo } from 'react'
import { arrange, BOX, route, type Point } from './arrange.ts'
import type { EstateMap, Place } from './estate-map.ts'
import classes from './topology.module.css'

type PlaceNode = Node<{ place: Place; selected: boolean; faded: boolean; onSelect: (id: number) => void }>
type TieEdge = Edge<{ points: Point[] }>

function PlaceBox({ data: { place, selected, faded, onSelect } }: NodeProps<PlaceNode>): ReactNode {
  return (
    <button
      type="button"
      className={`${classes.place} nopan`}
      title={place.name}
      aria-pressed={selected}
      data-faded={faded || undefined}
      onClick={() => onSelect(place.id)}
    >
      <strong className="truncate">{place.name}</strong>
      <span className="truncate muted">{place.summary}</span>
      <span className={`truncate ${classes.exchange}`}>{place.exchange}</span>
      {/* Ties are routed by hand, but React Flow draws an edge only between handles. */}
      <Handle type="source" position={Position.Top} isConnectable={false} />
      <Handle type="target" position={Position.Bottom} isConnectable={false} />
    </button>
  )
}

function TieLine({ data, markerEnd, style }: EdgeProps<TieEdge>): ReactNode {
  return <BaseEdge path={`M${data!.points.map(({ x, y }) => `${x} ${y}`).join('L')}`} {...{ markerEnd, style }} />
}

const nodeTypes = { place: PlaceBox }
const edgeTypes = { tie: TieLine }
// Given beforehand too, so that a selection does not have every box measured again.
const handles = (['source', 'target'] as const).map((type) => ({ type, position: Position.Top, x: 0, y: 0 }))

interface TopologyCanvasProps {
  map: EstateMap
  selectedId: number | undefined
  onSelect: (id: number | undefined) => void
}

function toFlow(
  { map, selectedId, onSelect }: TopologyCanvasProps,
  width: number,
): { nodes: PlaceNode[]; edges: TieEdge[] } {
  const corners = arrange(map, width)
  const names = new Map(map.places.map(({ id, name }) => [id, name]))
  const lit = new Set(map.ties.filter(({ from, to }) => from === selectedId || to === selectedId))
  const near = new Set([selectedId, ...[...lit].flatMap(({ from, to }) => [from, to])])
  return {
    nodes: map.places.map((place) => ({
      id: String(place.id),
      type: 'place',
      position: corners.get(place.id)!,
      data: { place, onSelect, selected: place.id === selectedId, faded: lit.size > 0 && !near.has(place.id) },
      handles,
      measured: BOX,
      ...BOX,
    })),
    edges: map.ties.map((tie) => {
      const color = lit.has(tie) ? 'var(--accent)' : 'var(--text-muted)'
      return {
        id: `${tie.kind} ${tie.from} ${tie.to}`,
        type: 'tie',
        source: String(tie.from),
        target: String(tie.to),
        ariaLabel: `${names.get(tie.from)} to ${names.get(tie.to)}: ${tie.label}`,
        zIndex: Number(lit.has(tie)),
        style: {
          stroke: color,
          strokeWidth: lit.has(tie) ? 2 : 1,
          strokeDasharray: tie.kind === 'import' ? '5 4' : undefined,
        },
        markerEnd: { type: MarkerType.ArrowClosed, color, width: 20, height: 20, markerUnits: 'userSpaceOnUse' },
        data: { points: route(corners.get(tie.from)!, corners.get(tie.to)!) },
      }
    }),
  }
}

/** It wraps to the width of the window at full size, and scrolls like a page. */
export function TopologyCanvas({ map, selectedId, onSelect }: TopologyCanvasProps): ReactNode {
  const { ref, width } = useElementSize()
  const flow = useMemo(() => toFlow({ map, selectedId, onSelect }, width), [map, selectedId, onSelect, width])
  return (
    <div ref={ref} className={classes.canvas}>
      {width > 0 && (
        <ReactFlow
          {...flow}
          nodeTypes={nodeTypes}
          edgeTypes={edgeTypes}
          minZoom={0.25}
          maxZoom={1.5}
          panOnScroll
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          zoomOnDoubleClick={false}
          deleteKeyCode={null}
          panActivationKeyCode={null}
          onPaneClick={() => onSelect(undefined)}
        >
          <Background gap={16} color="var(--border)" size={1.5} />
        </ReactFlow>
      )}
    </div>
  )
}
