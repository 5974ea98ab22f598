/** One thing that is wrong: what, where, and what to do about it. */
export type Problem = {
  message: string
  remedy?: string
  file?: string
  line?: number
  /** The form field, parameter path or input key at fault. */
  field?: string
}

/** The one error shape that crosses IPC, the socket and `--json`. */
export type Failure = {
  code: 'invalid' | 'not-found' | 'conflict' | 'forbidden' | 'unavailable' | 'internal'
  message: string
  problems: Problem[]
}

export type Result<T> = { ok: true; value: T } | { ok: false; error: Failure }

/** An expected error, worded for the operator. Anything else that is thrown is a fault of ours. */
export class Refusal extends Error implements Failure {
  readonly code: Failure['code']
  readonly problems: Problem[]

  constructor(code: Failure['code'], message: string, problems: Problem[] = []) {
    super(message)
    this.code = code
    this.problems = problems
  }
}

export function refuseIfAny(problems: Problem[], message: string): void {
  if (problems.length > 0) throw new Refusal('invalid', message, problems)
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function toFailure(error: unknown): Failure {
  if (error instanceof Refusal) return { code: error.code, message: error.message, problems: error.problems }
  return { code: 'internal', message: messageOf(error), problems: [] }
}

export async function toResult<T>(work: () => T | Promise<T>): Promise<Result<T>> {
  try {
    return { ok: true, value: await work() }
  } catch (error) {
    return { ok: false, error: toFailure(error) }
  }
}

export function unwrap<T>(result: Result<T>): T {
  if (result.ok) return result.value
  throw new Refusal(result.error.code, result.error.message, result.error.problems)
}

/** `file:line: field: message Remedy`, for terminals and logs. */
export function describeProblem({ file, line, field, message, remedy }: Problem): string {
  const place = file !== undefined && line !== undefined ? `${file}:${line}` : file
  return [place, field, remedy ? `${message} ${remedy}` : message].filter(Boolean).join(': ')
}

export function explainFailure({ message, problems }: Failure): string {
  return [message, ...problems.map(describeProblem)].join('\n')
}
