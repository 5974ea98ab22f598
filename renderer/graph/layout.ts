import { Graph, layout as dagre } from '@dagrejs/dagre'
import type { Edge } from '../../shared/plan.ts'
import { boundsOf, boxSize, gap, type Lane, type Layout, type Point } from './geometry.ts'
import { inLanes } from './lane-layout.ts'
import type { Outline } from './outline.ts'

type Flow = 'LR' | 'TB'

interface Placement {
  flow: Flow
  lanes?: Lane[]
  corners: Map<string, Point>
  /** Points that lead an edge round the boxes in its way. */
  detours?: Map<Edge, Point[]>
}

const { width, height } = boxSize
/** Beyond this, the lanes that dagre keeps free for edges take more room than the boxes. */
const mostForDagre = { boxes: 80, edges: 200 }
const mostAtAGlance = 20
const usualHeight = 440

/** `columns` is how many boxes fit across the view. */
export function layOut(outline: Outline, columns: number): Layout {
  const { flow, corners, detours, lanes = [] } = place(outline, columns)
  const laneOf = new Map(outline.boxes.map(({ id, lane }) => [id, lane]))
  const crosses = ({ from, to }: Edge): boolean => lanes.length > 0 && laneOf.get(from) !== laneOf.get(to)
  const ends = (edge: Edge): [Point, Point] => [corners.get(edge.from)!, corners.get(edge.to)!]
  return {
    lanes,
    boxes: outline.boxes.map((box) => ({ ...box, ...corners.get(box.id)! })),
    edges: [
      ...outline.edges.map((edge) => ({
        ...edge,
        returns: false,
        crosses: crosses(edge),
        path: onwardPath(flow, ...ends(edge), detours?.get(edge)),
      })),
      ...outline.returns.map((edge) => ({
        ...edge,
        returns: true,
        crosses: crosses(edge),
        path: returnPath(flow, ...ends(edge)),
      })),
    ],
  }
}

function place(outline: Outline, columns: number): Placement {
  const { boxes, edges } = outline
  if (isChain(outline)) return inRows(outline, columns)
  if (suitsLanes(outline)) return { flow: 'LR', ...inLanes(outline, columns) }
  if (boxes.length > mostForDagre.boxes || edges.length > mostForDagre.edges) return inLayers(outline)
  const across = withDagre(outline, 'LR')
  const zoom = ({ corners }: Placement): number => {
    const bounds = boundsOf([...corners.values()])
    return Math.min(1, (columns * (width + gap)) / bounds.width, usualHeight / bounds.height)
  }
  const down = withDagre(outline, 'TB')
  return zoom(down) > zoom(across) ? down : across
}

/** Several folds, of which one is open, and too many boxes to take in at a glance. */
function suitsLanes({ boxes }: Outline): boolean {
  const lanes = Map.groupBy(boxes, ({ lane }) => lane)
  return boxes.length > mostAtAGlance && lanes.size > 1 && lanes.size < boxes.length && !lanes.has(null)
}

/** No edge skips a box, and none points back. */
function isChain({ boxes, edges, returns }: Outline): boolean {
  const next = new Map(boxes.map((box, index) => [box.id, boxes[index + 1]?.id]))
  return (
    returns.length === 0 &&
    edges.length === Math.max(0, boxes.length - 1) &&
    edges.every((edge) => next.get(edge.from) === edge.to)
  )
}

/** A chain wraps like text, so that it keeps its full size. */
function inRows({ boxes }: Outline, columns: number): Placement {
  const corners = boxes.map((box, index): [string, Point] => [
    box.id,
    { x: (index % columns) * (width + gap), y: Math.floor(index / columns) * (height + gap) },
  ])
  return { flow: columns === 1 ? 'TB' : 'LR', corners: new Map(corners) }
}

function withDagre({ boxes, edges }: Outline, flow: Flow): Placement {
  const graph = new Graph()
  graph.setGraph({ rankdir: flow, nodesep: 16, edgesep: 8, ranksep: flow === 'LR' ? 56 : 32 })
  for (const box of boxes) graph.setNode(box.id, { ...boxSize })
  for (const edge of edges) graph.setEdge(edge.from, edge.to, {})
  dagre(graph)
  const corners = boxes.map(({ id }): [string, Point] => {
    const centre: Point = graph.node(id)
    return [id, { x: centre.x - width / 2, y: centre.y - height / 2 }]
  })
  const detours = edges.map((edge): [Edge, Point[]] => {
    // Dagre gives a point in every layer that the edge crosses, and one in every gap.
    const points: Point[] = graph.edge(edge.from, edge.to).points
    const crossings = points.slice(1, -1).filter((_, index) => index % 2 === 1)
    const lane = ({ x, y }: Point, side: number): Point =>
      flow === 'LR' ? { x: x + (side * width) / 2, y } : { x, y: y + (side * height) / 2 }
    return [edge, crossings.flatMap((point) => [lane(point, -1), lane(point, 1)])]
  })
  return { flow, corners: new Map(corners), detours: new Map(detours) }
}

/** One pass: each box goes in the layer after its last parent, in the order of its parents' heights. */
function inLayers({ boxes, edges }: Outline): Placement {
  const arriving = Map.groupBy(edges, (edge) => edge.to)
  const parents = (id: string): string[] => arriving.get(id)?.map((edge) => edge.from) ?? []
  const depths = new Map<string, number>()
  for (const { id } of boxes) depths.set(id, Math.max(-1, ...parents(id).map((parent) => depths.get(parent)!)) + 1)

  const corners = new Map<string, Point>()
  const meanHeight = (ids: string[]): number => ids.reduce((sum, id) => sum + corners.get(id)!.y / ids.length, 0)
  for (const [depth, layer] of Map.groupBy(depths.keys(), (id) => depths.get(id)!)) {
    const wishes = layer.map((id) => ({ id, y: meanHeight(parents(id)) })).sort((left, right) => left.y - right.y)
    for (const [row, { id }] of wishes.entries()) {
      corners.set(id, { x: depth * (width + 2 * gap), y: (row - layer.length / 2) * (height + 12) })
    }
  }
  return { flow: 'LR', corners }
}

function entry(flow: Flow, { x, y }: Point): Point {
  return flow === 'LR' ? { x, y: y + height / 2 } : { x: x + width / 2, y }
}

function exit(flow: Flow, { x, y }: Point): Point {
  return flow === 'LR' ? { x: x + width, y: y + height / 2 } : { x: x + width / 2, y: y + height }
}

function onwardPath(flow: Flow, from: Point, to: Point, detour: Point[] = []): string {
  const [start, end] = [exit(flow, from), entry(flow, to)]
  if (flow === 'TB' || end.x > start.x) return curve(flow, [start, ...detour, end])
  const between = (start.y + end.y) / 2
  return `M${start.x},${start.y}h8q8,0 8,8V${between - 8}q0,8 -8,8H${end.x - 12}q-8,0 -8,8V${end.y - 8}q0,8 8,8H${end.x}`
}

function returnPath(flow: Flow, from: Point, to: Point): string {
  return curve(flow, [entry(flow, from), exit(flow, to)])
}

function curve(flow: Flow, points: Point[]): string {
  const pieces = points.map(({ x, y }, index) => {
    const last = points[index - 1]
    if (!last) return `M${x},${y}`
    const middle = { x: (last.x + x) / 2, y: (last.y + y) / 2 }
    return flow === 'LR'
      ? `C${middle.x},${last.y} ${middle.x},${y} ${x},${y}`
      : `C${last.x},${middle.y} ${x},${middle.y} ${x},${y}`
  })
  return pieces.join('')
}
