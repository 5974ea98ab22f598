import { execa } from 'execa'
import { randomUUID } from 'node:crypto'
import type { Readable } from 'node:stream'
import { createMask } from './masking.ts'
import { MARK_VARIABLE, stopProcessTree } from './process-tree.ts'

/** How long a daemon that the process left behind may keep its output open. */
const LINGER_MS = 2000

export interface ProcessSinks {
  /** Whole lines, each ending in a line feed, with secrets masked. Standard error is among them, in order. */
  output: (text: string) => void
  /** Called just before the start. Store the mark, and hand it to `stopLeftovers` after a crash. */
  started?: (mark: string) => void
}

export interface Command {
  file: string
  args: string[]
  cwd: string
  /** Laid over the console's own environment. Undefined removes a variable. */
  env: Record<string, string | undefined>
  input?: string
}

export interface ProcessOutcome {
  status: 'success' | 'failed' | 'cancelled'
  /** A sentence for the operator; null after a plain success. */
  reason: string | null
  exitCode: number | null
}

export const CANCELLED: ProcessOutcome = { status: 'cancelled', reason: 'Cancelled.', exitCode: null }

export function endingOf(exitCode: number | null): ProcessOutcome {
  if (exitCode === 0) return { status: 'success', reason: null, exitCode }
  return { status: 'failed', reason: `The process ended with exit status ${exitCode}.`, exitCode }
}

/** Each piece ends in a line feed, so that no secret or character is cut in two. */
export async function* wholeLines(stream: Readable): AsyncGenerator<string> {
  let unfinished = ''
  try {
    for await (const chunk of stream.setEncoding('utf8') as AsyncIterable<string>) {
      const end = chunk.lastIndexOf('\n') + 1
      if (end > 0) yield unfinished + chunk.slice(0, end)
      unfinished = end > 0 ? chunk.slice(end) : unfinished + chunk
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error
  }
  if (unfinished) yield `${unfinished}\n`
}

/** Runs a command in a session of its own, where it has no terminal to prompt on. `read` also gets its descriptor 3. */
export async function supervise(
  { file, args, cwd, env, input = '' }: Command,
  signal: AbortSignal,
  started: ProcessSinks['started'],
  read: (output: Readable, sideChannel: Readable) => Promise<void>,
): Promise<ProcessOutcome> {
  if (signal.aborted) return CANCELLED
  const mark = randomUUID()
  started?.(mark)
  // One pipe for both streams keeps their order, and only a shell can arrange that.
  const child = execa('/bin/sh', ['-c', 'exec "$@" 2>&1', 'sh', file, ...args], {
    cwd,
    env: { PYTHONUNBUFFERED: '1', ...env, [MARK_VARIABLE]: mark },
    input,
    stdio: ['pipe', 'pipe', 'ignore', 'pipe'],
    detached: true,
    buffer: false,
    reject: false,
  })
  const { pid } = child
  if (pid === undefined) {
    return { status: 'failed', reason: `${file} did not start: ${(await child).originalMessage}`, exitCode: null }
  }
  const streams = [child.stdout, child.stdio[3] as Readable] as const
  let stopping: Promise<void> | undefined
  let lingering: NodeJS.Timeout | undefined
  const stop = (): void => void (stopping ??= stopProcessTree(pid))
  signal.addEventListener('abort', stop)
  child.nodeChildProcess.once('exit', () => {
    signal.removeEventListener('abort', stop)
    // Output that is waiting to be read gets its turn before the immediate does.
    lingering = setTimeout(() => setImmediate(() => streams.forEach((stream) => stream.destroy())), LINGER_MS)
  })
  try {
    await read(...streams)
  } catch (error) {
    stop()
    throw error
  } finally {
    await child
    await stopping
    clearTimeout(lingering)
  }
  if (stopping) return CANCELLED
  const { exitCode = null, signal: killer } = await child
  return killer ? { status: 'failed', reason: `The process was ended by ${killer}.`, exitCode } : endingOf(exitCode)
}

/** Runs any program as a job. After a cancel it resolves only once every process that it started is gone. */
export function runProcess(
  command: Command & { secrets: string[] },
  { signal, output, started }: ProcessSinks & { signal: AbortSignal },
): Promise<ProcessOutcome> {
  const mask = createMask(command.secrets)
  return supervise(command, signal, started, async (stream, sideChannel) => {
    sideChannel.resume()
    for await (const text of wholeLines(stream)) output(mask(text))
  })
}
