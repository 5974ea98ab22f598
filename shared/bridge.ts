import type { ChangeEvent } from './events.ts'
import type { Result } from './problem.ts'

export interface PathChoice {
  title: string
  choose: 'folder' | 'file' | 'files' | 'new-file'
  defaultName?: string
}

/** All that the page can reach, as `window.windlass`. */
export interface Bridge {
  call: (method: string, input: unknown) => Promise<Result<unknown>>
  /** Returns the function that ends the subscription. */
  onChange: (listener: (event: ChangeEvent) => void) => () => void
  /** The menu or a notification asks for a page. */
  onNavigate: (listener: (path: string) => void) => () => void
  /** A native dialog. Empty when it is dismissed. */
  choosePaths: (choice: PathChoice) => Promise<string[]>
  pathOfDroppedFile: (file: File) => string
}
