import { setImmediate } from 'node:timers/promises'
import { pruneCopies } from '../bundles/library.ts'
import { DAY_MS, pruneLogs } from '../runs/logs/prune.ts'
import { createRunner } from '../runs/runner.ts'
import { finishRestore } from '../store/backup/finish-restore.ts'
import { clearUnpacked } from '../store/backup/stage-restore.ts'
import { loadKey } from '../store/key.ts'
import { openStore } from '../store/store.ts'
import { serveTriggers } from '../triggers/service.ts'
import { dispatch } from './dispatch.ts'
import type { Link, LinkListeners } from './link.ts'
import { serveSocket } from './socket-server.ts'

/** Opens a data directory that this process has just come to own, and serves it until it is closed. */
export async function serveAsOwner(
  dataDir: string,
  release: () => void,
  { onChange, onLost }: LinkListeners,
  residentSince: number | undefined,
): Promise<Link> {
  finishRestore(dataDir)
  const store = openStore(dataDir, await loadKey(dataDir))
  store.subscribe(onChange)
  const runner = await createRunner(store)
  clearUnpacked(dataDir)
  pruneCopies(store)
  const triggers = await serveTriggers(store, runner, residentSince)
  const underWay = new Set<Promise<unknown>>()
  let leaving: Promise<void> | undefined

  const reopen = (): void => void (leaving ??= leave().then(onLost))
  // A failure now is met again tomorrow, and must not stop the console.
  const prune = (): void => void pruneLogs(store).catch(() => {})
  const pruning = setInterval(prune, DAY_MS).unref()
  prune()

  const request: Link['request'] = async (message) => {
    if (leaving) return 'unsent'
    const answer = dispatch(message, { store, runner, triggers, reopen })
    underWay.add(answer)
    return answer.finally(() => underWay.delete(answer))
  }
  const stopServing = await serveSocket(store, request)

  async function leave(): Promise<void> {
    clearInterval(pruning)
    await triggers.close()
    await runner.close()
    await Promise.all(underWay)
    // Lets the last answers reach their sockets.
    await setImmediate()
    await stopServing()
    store.close()
    release()
  }

  return {
    isOwner: true,
    ownRunIds: runner.runIds,
    request,
    async close(how) {
      // A request under way may yet launch a run, and other clients may send more meanwhile.
      while (how === 'after-runs' && !leaving) {
        await runner.idle()
        if (underWay.size === 0) break
        await Promise.all(underWay)
      }
      await (leaving ??= leave())
    },
  }
}
