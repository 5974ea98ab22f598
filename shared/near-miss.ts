/** Insertions, deletions, replacements and swaps of neighbours that turn one word into the other. */
function editDistance(left: string, right: string): number {
  const rows = [Array.from({ length: right.length + 1 }, (_, column) => column)]
  for (let i = 1; i <= left.length; i++) {
    const [above, row] = [rows[i - 1]!, [i]]
    for (let j = 1; j <= right.length; j++) {
      const swapped = left[i - 1] === right[j - 2] && left[i - 2] === right[j - 1]
      const replaced = above[j - 1]! + Number(left[i - 1] !== right[j - 1])
      row.push(Math.min(above[j]! + 1, row[j - 1]! + 1, replaced, swapped ? rows[i - 2]![j - 2]! + 1 : Infinity))
    }
    rows.push(row)
  }
  return rows[left.length]![right.length]!
}

/** The candidate that `word` is most likely a mistyping of, if any is close. */
export function nearMiss(word: string, candidates: Iterable<string>): string | undefined {
  let nearest: string | undefined
  let limit = word.length <= 4 ? 1 : word.length <= 12 ? 2 : 3
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) > limit || word.length > 100) continue
    const distance = editDistance(word.toLowerCase(), candidate.toLowerCase())
    if (distance <= limit) [nearest, limit] = [candidate, distance - 1]
  }
  return nearest
}
