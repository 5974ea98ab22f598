import type { RevisionSummary, SaveResult } from '../../shared/contract/config.ts'
import type { Terminal } from './terminal.ts'
import { table } from './text.ts'

export function printSaved(terminal: Terminal, result: SaveResult): void {
  const { changed, revision } = result
  terminal.print(result, changed ? `Saved as revision ${revision}.` : `Nothing differs from revision ${revision}.`)
}

export function printRevisions(terminal: Terminal, revisions: RevisionSummary[], empty: string): void {
  terminal.print({ revisions }, () =>
    table(
      revisions,
      {
        revision: ({ number }) => number,
        saved: ({ createdAt }) => new Date(createdAt).toISOString(),
        author: ({ author }) => author,
        message: ({ message }) => message,
      },
      empty,
    ),
  )
}
