import type { RebootSettings } from '../../../shared/reboot.ts'
import type { GivenVaultPasswords } from '../../../shared/vault.ts'
import { counted } from '../../../shared/words.ts'

/** What a reboot step is to do, whichever kind of run it belongs to. */
export interface RebootOrder extends RebootSettings {
  /** In order, by the names that the plan gives them. */
  targets: { id: number; name: string }[]
  vaultPasswords?: GivenVaultPasswords
}

/** In sentences, for the preview and the log. */
export function describeReboot(hostCount: number, settings: RebootSettings): string[] {
  const { timeoutSeconds, batchSize, maxFailures, healthCommand } = settings
  const [hosts, time] = [counted(hostCount, 'host'), counted(timeoutSeconds, 'second')]
  const pace =
    batchSize === null || batchSize >= hostCount
      ? [`Reboots ${hosts}${hostCount > 1 ? ' at once' : ''}, and waits at most ${time}.`]
      : [
          `Reboots ${hosts}, ${batchSize} at a time, and waits at most ${time} for each batch.`,
          maxFailures === 0 ? 'Stops if a host fails.' : `Stops after more than ${counted(maxFailures, 'failure')}.`,
        ]
  return healthCommand === null ? pace : [...pace, `Each host must then pass: ${healthCommand}`]
}
