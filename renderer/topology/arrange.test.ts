import { expect, test } from 'vitest'
import { arrange, BOX, route } from './arrange.ts'
import { mapEstate } from './estate-map.ts'

test('100 clusters fit the width, no boxes overlap, and no tie crosses a box', () => {
  const clusters = Array.from({ length: 100 }, (_, index) => ({ id: index + 1, name: `c${index}`, hostCount: 3 }))
  const pairs = [...clusters.slice(2, 80).map(({ id }) => [id, 1 + (id % 2)]), [1, 2], [2, 1], [null, 1], [90, 91]]
  const map = mapEstate(
    clusters,
    pairs.map(([sourceId, targetId]) => ({ sourceId, targetId, hostCount: 1 })),
    [],
  )
  const corners = arrange(map, 1060)
  const boxes = [...corners.values()]
  expect(new Set(boxes.map(({ x, y }) => `${x} ${y}`)).size).toBe(101)
  expect(Math.max(...boxes.map(({ x }) => x + BOX.width))).toBeLessThan(1060)

  const segments = map.ties.flatMap(({ from, to }) => {
    const points = route(corners.get(from), corners.get(to))
    return points.slice(1).map((point, index) => [points[index], point])
  })
  const overlaps = (a, b, start, length) => Math.max(a, b) > start && Math.min(a, b) < start + length
  const crossing = segments.filter(([a, b]) =>
    boxes.some(({ x, y }) => overlaps(a.x, b.x, x, BOX.width) && overlaps(a.y, b.y, y, BOX.height)),
  )
  expect(crossing).toEqual([])
})
