import { extname } from 'node:path'
import { parentPort, Worker, workerData } from 'node:worker_threads'
import { toResult, unwrap, type Result } from '../../shared/problem.ts'

type Task = (input: never) => unknown

/** The last line of a `*.worker.ts` file. The build gives each such file an entry of its own in `out/`. */
export async function serveInWorker(task: Task): Promise<void> {
  parentPort?.postMessage(await toResult(() => task(workerData as never)))
}

/** Runs a long computation off the main thread: `inWorker<typeof task>(new URL('./x.worker.ts', import.meta.url), input)`. */
export async function inWorker<T extends Task>(file: URL, input: Parameters<T>[0]): Promise<Awaited<ReturnType<T>>> {
  const worker = new Worker(new URL(file.href.replace(/\.ts$/, extname(import.meta.url))), { workerData: input })
  const result = new Promise<Result<Awaited<ReturnType<T>>>>((resolve, reject) => {
    worker.once('message', resolve).once('error', reject)
  })
  return unwrap(await result)
}
