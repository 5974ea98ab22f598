import { createInterface } from 'node:readline'
import type { Readable, Writable } from 'node:stream'
import { z } from 'zod'

// The stream of `ansible-runner worker`, and what our two helpers on the node send inside and after it.

const workerLine = z
  .object({
    status: z.string(),
    job_explanation: z.string(),
    /** A line that the worker's command printed. */
    stdout: z.string(),
    returned: z.record(z.string(), z.string()),
  })
  .partial()

const playbookLine = z.union([
  z.object({ stream: z.enum(['log', 'reports']), bytes: z.string() }),
  z.object({ exitCode: z.int() }),
])

export interface WorkerResult {
  /** The worker's last one. Undefined if it never started. */
  status?: string
  /** Ansible's. Undefined if it did not run to its end. */
  exitCode?: number
  /** The last thing that the worker, or our helper, said of its own. */
  complaint?: string
  /** Files by name. They come last, once the node is clean. */
  returned?: Record<string, string>
}

/** No line feed follows the zip, whose length is that before encoding. */
export function workerInput(zip: Uint8Array): Buffer[] {
  const pieceLength = 3 * 2 ** 20
  const bytes = Buffer.from(zip.buffer, zip.byteOffset, zip.length)
  const pieces = Array.from({ length: Math.ceil(zip.length / pieceLength) }, (_, index) =>
    bytes.toString('base64', index * pieceLength, (index + 1) * pieceLength),
  )
  const head = `${JSON.stringify({ kwargs: { ident: 'job' } })}\n${JSON.stringify({ zipfile: zip.length })}\n`
  return [head, ...pieces, `${JSON.stringify({ eof: true })}\n`].map((text) => Buffer.from(text))
}

function parsed<T>(shape: z.ZodType<T>, line: string): T | undefined {
  try {
    return shape.parse(JSON.parse(line))
  } catch {
    return undefined
  }
}

/** The worker's echo of its environment and its artifacts are dropped unread, as is whatever a login script prints. */
export async function readWorkerOutput(
  output: Readable,
  streams: Record<'log' | 'reports', Writable>,
): Promise<WorkerResult> {
  const result: WorkerResult = {}
  for await (const line of createInterface(output)) {
    const { status, job_explanation, stdout, returned } = parsed(workerLine, line) ?? {}
    const message = stdout ? parsed(playbookLine, stdout) : undefined
    result.status = status ?? result.status
    result.returned ??= returned
    if (!message) result.complaint = job_explanation ?? (stdout || result.complaint)
    else if ('exitCode' in message) result.exitCode = message.exitCode
    else streams[message.stream].write(message.bytes, 'latin1')
  }
  return result
}
