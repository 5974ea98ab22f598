import { messageOf, Refusal } from '../../shared/problem.ts'

const EXPLANATIONS: [codes: RegExp, sentence: (dataDir: string) => string][] = [
  [
    /^(SQLITE_FULL|ENOSPC|EDQUOT)/,
    (dataDir) => `A disk is full, so nothing was changed. Free some space for ${dataDir} and try again.`,
  ],
  [
    /^(SQLITE_READONLY|SQLITE_CANTOPEN|EROFS)/,
    (dataDir) => `${dataDir} cannot be written to. Check its owner and permissions, or choose another with --data-dir.`,
  ],
  [/^SQLITE_IOERR/, (dataDir) => `The disk that holds ${dataDir} is full or failing, so nothing was changed.`],
  [
    /^(SQLITE_CORRUPT|SQLITE_NOTADB)/,
    (dataDir) =>
      `The database in ${dataDir} is damaged, and has been left as it is. Restore a backup with "windlass backup restore FILE".`,
  ],
]

function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return ''
  return (error as NodeJS.ErrnoException).code ?? codeOf(error.cause)
}

/** Words a failure of the disk or the database for the operator. Any other error comes back as it is. */
export function explainStorageFailure(error: unknown, dataDir: string): unknown {
  if (error instanceof Refusal) return error
  const isOurs = (error as NodeJS.ErrnoException | undefined)?.path?.startsWith(dataDir)
  const code = isOurs && codeOf(error) === 'EACCES' ? 'EROFS' : codeOf(error)
  const sentence = EXPLANATIONS.find(([codes]) => codes.test(code))?.[1]
  return sentence ? new Refusal('unavailable', sentence(dataDir), [{ message: messageOf(error) }]) : error
}
