import '@xyflow/react/dist/base.css'
import { Graph, layout } from '@dagrejs/dagre'
import { useElementSize } from '@mantine/hooks'
import { IconPlayerPlay } from '@tabler/icons-react'
import {
  Background,
  Handle,
  MarkerType,
  Panel,
  Position,
  ReactFlow,
  useReactFlow,
  type Edge as FlowEdge,
  type Node,
  type NodeProps,
} from '@xyflow/react'
import { useEffect, useMemo, type ReactNode } from 'react'
import type { Edge } from '../../shared/plan.ts'
import { edgeMeanings } from '../../shared/workflow.ts'
import { boxSize } from '../graph/geometry.ts'
import graphClasses from '../graph/graph.module.css'
import type { Draft, DraftNode } from './draft.ts'
import classes from './workflow.module.css'

type BoxType = Node<{ node: DraftNode; isSelected: boolean }, 'box'>

const colours = { success: 'var(--text-muted)', failure: 'var(--danger)', always: 'var(--info)' }
const FIT = { maxZoom: 1.1, padding: 0.15 }

/** The button's click, by mouse or keyboard, reaches the canvas as a click on the node. */
function Box({ data: { node, isSelected } }: NodeProps<BoxType>): ReactNode {
  return (
    <div className={graphClasses.box} data-selected={isSelected || undefined}>
      <Handle type="target" position={Position.Left} />
      <button type="button" className={graphClasses.face} title={node.runs} aria-pressed={isSelected}>
        <span className={graphClasses.icon} aria-hidden>
          <IconPlayerPlay size={16} stroke={1.75} />
        </span>
        <strong className="truncate">{node.name}</strong>
        <span className={graphClasses.caption}>{node.runs}</span>
      </button>
      <Handle type="source" position={Position.Right} />
    </div>
  )
}
const nodeTypes = { box: Box }

function placesOf({ nodes, edges }: Draft): Map<string, { x: number; y: number }> {
  const graph = new Graph().setGraph({ rankdir: 'LR', ranksep: 110, nodesep: 32 })
  for (const { id } of nodes) graph.setNode(id, { ...boxSize })
  for (const { from, to } of edges) graph.setEdge(from, to, {})
  layout(graph)
  return new Map(nodes.map(({ id }) => [id, { x: graph.node(id).x, y: graph.node(id).y }]))
}

function toFlowEdge({ from, to, when }: Edge): FlowEdge {
  return {
    id: `${from} ${to}`,
    source: from,
    target: to,
    label: edgeMeanings[when],
    labelStyle: { fill: colours[when] },
    labelBgStyle: { fill: 'var(--surface)' },
    style: { stroke: colours[when], strokeWidth: 1.25 },
    markerEnd: { type: MarkerType.ArrowClosed, color: colours[when], width: 22, height: 22 },
  }
}

function KeepInView({ places, width }: { places: unknown; width: number }): ReactNode {
  const { fitView } = useReactFlow()
  useEffect(() => void fitView(FIT), [fitView, places, width])
  return null
}

interface WorkflowCanvasProps {
  draft: Draft
  selectedId: string | undefined
  onSelect: (nodeId: string | undefined) => void
  onConnect: (edge: Edge) => void
}

export function WorkflowCanvas({ draft, selectedId, onSelect, onConnect }: WorkflowCanvasProps): ReactNode {
  const { ref, width } = useElementSize()
  const places = useMemo(() => placesOf(draft), [draft])
  const edges = useMemo(() => draft.edges.map(toFlowEdge), [draft])
  const nodes = useMemo(
    () =>
      draft.nodes.map((node): BoxType => ({
        id: node.id,
        type: 'box',
        position: places.get(node.id)!,
        data: { node, isSelected: node.id === selectedId },
        ...boxSize,
      })),
    [draft, places, selectedId],
  )
  return (
    <div ref={ref} className="fill">
      <ReactFlow
        className={classes.canvas}
        nodes={nodes}
        edges={edges}
        nodeTypes={nodeTypes}
        minZoom={0.1}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        onNodeClick={(_, { id }) => onSelect(id)}
        onEdgeClick={(_, { target }) => onSelect(target)}
        onPaneClick={() => onSelect(undefined)}
        onConnect={({ source, target }) => onConnect({ from: source, to: target, when: 'success' })}
      >
        <KeepInView places={places} width={width} />
        <Background gap={16} color="var(--border)" size={1.5} />
        <Panel position="bottom-left" className="muted">
          Drag from one node’s right dot to another’s left to connect them. Select a node or edge to change it.
        </Panel>
      </ReactFlow>
    </div>
  )
}
