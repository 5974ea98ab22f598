import { boxSize, gap, type Lane, type Point } from './geometry.ts'
import type { Box, Outline } from './outline.ts'

const pitch = { x: boxSize.width + gap, y: boxSize.height + 12 }
const padding = { top: 36, side: 16, between: 20 }

/** How many boxes of the same lane come before each one, on the longest way there through any lanes. */
function columnsOf({ boxes, edges }: Outline, lane: string | null): Map<string, number> {
  const arriving = Map.groupBy(edges, (edge) => edge.to)
  const passed = new Map<string, number>()
  for (const box of boxes) {
    const before = Math.max(0, ...(arriving.get(box.id) ?? []).map(({ from }) => passed.get(from)!))
    passed.set(box.id, before + Number(box.lane === lane))
  }
  return new Map(boxes.filter((box) => box.lane === lane).map(({ id }) => [id, passed.get(id)! - 1]))
}

/** Each box takes the free row nearest to those of its parents, which keeps a component's steps in a line. */
function cellsOf(outline: Outline, members: Box[]): Map<string, Point> {
  const columns = columnsOf(outline, members[0]!.lane)
  const arriving = Map.groupBy(outline.edges, (edge) => edge.to)
  const byColumn = Map.groupBy(members, ({ id }) => columns.get(id)!)
  const rowCount = Math.max(...[...byColumn.values()].map((column) => column.length))
  const cells = new Map<string, Point>()
  for (const [x, column] of [...byColumn].sort(([left], [right]) => left - right)) {
    const wishes = column
      .map(({ id }) => {
        const rows = (arriving.get(id) ?? []).flatMap(({ from }) => cells.get(from)?.y ?? [])
        return { id, row: rows.reduce((sum, row) => sum + row / rows.length, 0) }
      })
      .sort((left, right) => left.row - right.row)
    let y = -1
    for (const [place, { id, row }] of wishes.entries()) {
      y = Math.min(Math.max(y + 1, Math.round(row)), rowCount - wishes.length + place)
      cells.set(id, { x, y })
    }
  }
  return cells
}

/** One band under another for each open fold, and closed folds side by side between them. */
export function inLanes(outline: Outline, columns: number): { corners: Map<string, Point>; lanes: Lane[] } {
  const [corners, lanes] = [new Map<string, Point>(), [] as Lane[]]
  const depths = new Map(outline.boxes.map(({ id }, place) => [id, place]))
  const end = (members: Box[]): number => depths.get(members.at(-1)!.id)!
  const groups = [...Map.groupBy(outline.boxes, ({ lane }) => lane).values()].sort(
    (left, right) => end(left) - end(right),
  )
  let [top, closed] = [0, 0]
  for (const members of groups) {
    const { id, fold, lane } = members[0]!
    if (fold !== null) {
      if (closed % columns === 0) top += pitch.y + padding.between
      corners.set(id, { x: (closed++ % columns) * pitch.x, y: top - pitch.y - padding.between })
      continue
    }
    const cells = cellsOf(outline, members)
    for (const [member, { x, y }] of cells) corners.set(member, { x: x * pitch.x, y: top + padding.top + y * pitch.y })
    const count = (axis: keyof Point): number => Math.max(...[...cells.values()].map((cell) => cell[axis])) + 1
    const [width, height] = [count('x') * pitch.x - gap + 2 * padding.side, padding.top + count('y') * pitch.y + 4]
    if (lane !== null) lanes.push({ name: lane, x: -padding.side, y: top, width, height })
    top += height + padding.between
    closed = 0
  }
  return { corners, lanes }
}
