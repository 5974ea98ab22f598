import { once } from 'node:events'
import { extname } from 'node:path'
import { parentPort, Worker } from 'node:worker_threads'
import { toResult, unwrap, type Result } from '../../shared/problem.ts'

/** Starting a worker can cost more than its task, and tasks come in bursts, as a search does while it is typed. */
const KEPT_MS = 30_000

type Task = (input: never) => unknown

const idle = new Map<string, { worker: Worker; expiry: NodeJS.Timeout }>()

/** The last line of a `*.worker.ts` file. The build gives each such file an entry of its own in `out/`. */
export async function serveInWorker(task: Task): Promise<void> {
  while (parentPort) {
    const [input] = await once(parentPort, 'message')
    parentPort.postMessage(await toResult(() => task(input as never)))
  }
}

function takeIdle(href: string): Worker | undefined {
  const kept = idle.get(href)
  idle.delete(href)
  clearTimeout(kept?.expiry)
  return kept?.worker
}

function keepIdle(href: string, worker: Worker): void {
  const dismiss = (): void => void takeIdle(href)?.terminate()
  dismiss()
  worker.unref()
  idle.set(href, { worker, expiry: setTimeout(dismiss, KEPT_MS).unref() })
}

/** Runs a long computation off the main thread: `inWorker<typeof task>(new URL('./x.worker.ts', import.meta.url), input)`. */
export async function inWorker<T extends Task>(file: URL, input: Parameters<T>[0]): Promise<Awaited<ReturnType<T>>> {
  const href = file.href.replace(/\.ts$/, extname(import.meta.url))
  const worker = takeIdle(href) ?? new Worker(new URL(href))
  worker.ref()
  worker.postMessage(input)
  const [result] = await once(worker, 'message')
  keepIdle(href, worker)
  return unwrap(result as Result<Awaited<ReturnType<T>>>)
}
