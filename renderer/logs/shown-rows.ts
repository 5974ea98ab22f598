import type { LogTask, RowSpan } from '../../shared/log.ts'

/** The rows that filters and folds leave, addressed by their position on screen. Its cost follows spans, not rows. */
export interface ShownRows {
  length: number
  /** The rows at the positions from the first up to the second. */
  slice: (from: number, to: number) => number[]
  /** The position of the row or, if it is hidden, of the next that is shown. */
  positionOf: (row: number) => number
  has: (row: number) => boolean
}

/** The index of the first item that passes a test which all later items pass too. */
export function firstWhere<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (passes(items[middle]!)) high = middle
    else low = middle + 1
  }
  return low
}

function without(spans: readonly RowSpan[], hidden: readonly RowSpan[]): RowSpan[] {
  return spans.flatMap(([from, to]) => {
    const left: RowSpan[] = []
    let start = from
    for (let next = firstWhere(hidden, (gap) => gap[1] > from); (hidden[next]?.[0] ?? to) < to; next++) {
      left.push([start, hidden[next]![0]])
      start = hidden[next]![1]
    }
    return [...left, [start, to] satisfies RowSpan].filter((span) => span[0] < span[1])
  })
}

/** Both lists are in order, and do not overlap within themselves. */
export function shownRows(spans: readonly RowSpan[], hidden: readonly RowSpan[] = []): ShownRows {
  let length = 0
  const parts = without(spans, hidden).map(([from, to]) => ({ from, to, end: (length += to - from) }))
  const partFrom = (row: number): (typeof parts)[number] | undefined => parts[firstWhere(parts, ({ to }) => to > row)]

  function rowAt(position: number): number {
    const { to, end } = parts[firstWhere(parts, (part) => part.end > position)]!
    return to - (end - position)
  }

  return {
    length,
    slice: (from, to) => Array.from({ length: Math.min(to, length) - from }, (_, offset) => rowAt(from + offset)),
    positionOf(row) {
      const part = partFrom(row)
      return part ? part.end - (part.to - Math.max(row, part.from)) : length
    },
    has: (row) => (partFrom(row)?.from ?? Infinity) <= row,
  }
}

/** The tasks that have a heading, in the order of the log. */
export function printedTasks(tasks: readonly LogTask[]): LogTask[] {
  return tasks.filter((task) => task.row < task.endRow).sort((left, right) => left.row - right.row)
}

/** What folding hides: a task's results, and the blank line before the next task. */
export function foldedSpans(tasks: readonly LogTask[], isFolded: (task: LogTask) => boolean): RowSpan[] {
  return tasks.flatMap((task, index): RowSpan[] => {
    const next = tasks[index + 1]?.row ?? Infinity
    return isFolded(task) ? [[task.row + 1, next - task.endRow <= 1 ? next : task.endRow]] : []
  })
}
