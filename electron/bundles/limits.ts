import { Refusal } from '../../shared/problem.ts'
import { counted } from '../../shared/words.ts'

const MOST_FILES = 200_000
const MOST_GIB = 16

/** Returns a function to call with the size of each file of a bundle. It refuses the bundle once that is too large. */
export function sizeGuard(): (bytes: number) => void {
  let files = 0
  let total = 0
  return (bytes) => {
    files += 1
    total += bytes
    if (files <= MOST_FILES && total <= MOST_GIB * 2 ** 30) return
    throw new Refusal(
      'invalid',
      `A bundle may hold ${counted(MOST_FILES, 'file')} and ${MOST_GIB} GiB at most. Choose the bundle's own folder, and keep large packages in a repository.`,
    )
  }
}
