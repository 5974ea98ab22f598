import type { ListenerSettings, ListenerState } from '../../shared/contract/triggers.ts'
import { messageOf } from '../../shared/problem.ts'
import type { Launcher } from '../runs/child-run.ts'
import { readSetting, writeSetting } from '../store/settings.ts'
import type { Store } from '../store/store.ts'
import { listen, type Listener } from './listener.ts'
import { systemClock, watchSchedules } from './schedules.ts'

const SETTING = 'triggers.listener'
const DEFAULTS: ListenerSettings = { enabled: false, address: '127.0.0.1', port: 8052 }

export interface TriggerService {
  listener: () => ListenerState
  setListener: (changes: Partial<ListenerSettings>) => Promise<ListenerState>
  close: () => Promise<void>
}

/** `residentSince` is when the app or daemon started. A short command has none, and neither fires nor listens. */
export async function serveTriggers(
  store: Store,
  runner: Launcher,
  residentSince: number | undefined,
): Promise<TriggerService> {
  const engine = { store, runner, now: systemClock.now }
  const stopWatching = residentSince === undefined ? undefined : watchSchedules(engine, systemClock, residentSince)
  const settings = (): ListenerSettings => readSetting(store, SETTING) ?? DEFAULTS
  let open: Listener | undefined
  let problem: string | null = null

  async function apply(wanted: ListenerSettings): Promise<void> {
    await open?.close()
    open = undefined
    problem = null
    if (!wanted.enabled) return
    if (residentSince === undefined) problem = 'The listener starts with the app or with "windlass daemon".'
    else {
      open = await listen(engine, wanted).catch((error: unknown) => {
        problem = `The listener could not start: ${messageOf(error)}. Choose another address or port.`
        return undefined
      })
    }
  }

  const listener = (): ListenerState => ({ ...settings(), url: open?.url ?? null, problem })
  let applying = apply(settings())
  await applying
  return {
    listener,
    async setListener(changes) {
      const before = settings()
      const { enabled = before.enabled, address = before.address, port = before.port } = changes
      writeSetting(store, SETTING, { enabled, address, port })
      await (applying = applying.then(() => apply({ enabled, address, port })))
      return listener()
    },
    async close() {
      await Promise.all([stopWatching?.(), (applying = applying.then(() => apply(DEFAULTS)))])
    },
  }
}
