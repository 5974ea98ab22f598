import type { EstateMap } from './estate-map.ts'

// Boxes stand on a grid and ties run in the gaps between them, so no tie crosses a box however many there are.

export const BOX = { width: 176, height: 68 }
const GAP = { x: 28, y: 40 }

export interface Point {
  x: number
  y: number
}

/** The sets of places that ties join, largest first. */
function islandsOf({ places, ties }: EstateMap): number[][] {
  const neighbours = new Map(places.map(({ id }): [number, number[]] => [id, []]))
  for (const { from, to } of ties) {
    neighbours.get(from)!.push(to)
    neighbours.get(to)!.push(from)
  }
  const firstOf = new Map<number, number>()
  for (const { id: first } of places) {
    const reached = new Set(firstOf.has(first) ? [] : [first])
    for (const id of reached) {
      firstOf.set(id, first)
      for (const neighbour of neighbours.get(id)!) reached.add(neighbour)
    }
  }
  const islands = Map.groupBy(neighbours.keys(), (id) => firstOf.get(id))
  return [...islands.values()].sort((left, right) => right.length - left.length)
}

function rowsOf(ids: readonly number[], columns: number): number[][] {
  return [...Map.groupBy(ids, (_, index) => Math.floor(index / columns)).values()]
}

/** The top left corner of each box. In each island, the places that take stand above those that only give. */
export function arrange(map: EstateMap, width: number): Map<number, Point> {
  const columns = Math.max(2, Math.floor((width - GAP.x) / (BOX.width + GAP.x)))
  const takers = new Set(map.ties.map(({ to }) => to))
  const corners = new Map<number, Point>()
  const shelf = { top: 0, bottom: 0, used: 0 }
  for (const island of islandsOf(map)) {
    const { above = [], below = [] } = Object.groupBy(island, (id) => (takers.has(id) ? 'above' : 'below'))
    const rows = [...rowsOf(above, columns), ...rowsOf(below, columns)]
    const breadth = Math.max(...rows.map((row) => row.length))
    if (shelf.used + breadth > columns) Object.assign(shelf, { top: shelf.bottom, used: 0 })
    for (const [rowIndex, row] of rows.entries()) {
      const left = shelf.used + (rowIndex === 0 ? Math.floor((breadth - row.length) / 2) : 0)
      const y = GAP.x + (shelf.top + rowIndex) * (BOX.height + GAP.y)
      row.forEach((id, column) => corners.set(id, { x: GAP.x + (left + column) * (BOX.width + GAP.x), y }))
    }
    shelf.used += breadth
    shelf.bottom = Math.max(shelf.bottom, shelf.top + rows.length)
  }
  return corners
}

/** From one box to the underside of another: directly from the next row, and otherwise up the gap at its left. */
export function route(from: Point, to: Point): Point[] {
  const end = { x: to.x + BOX.width / 2, y: to.y + BOX.height }
  const lane = end.y + GAP.y * 0.6
  const arrival = [{ x: end.x, y: lane }, end]
  if (from.y === end.y + GAP.y) {
    const x = from.x + BOX.width / 2
    return [{ x, y: from.y }, { x, y: lane }, ...arrival]
  }
  const [gap, y] = [from.x - GAP.x / 2, from.y + BOX.height / 2]
  return [{ x: from.x, y }, { x: gap, y }, { x: gap, y: lane }, ...arrival]
}
