import type { Call } from '../../shared/contract/index.ts'
import type { Lab } from '../lab/lab.ts'

/** Gives each of the console's hosts that bears a lab host's name that host's address and key. */
export async function connectLabHosts(call: Call, lab: Lab): Promise<void> {
  const known = await call('hosts.list', {})
  for (const { name, address, port, user, keyFile } of lab.hosts) {
    const hostIds = known.filter((host) => host.name === name).map(({ id }) => id)
    if (hostIds.length > 0)
      await call('connections.set', { hostIds: hostIds.slice(0, 1), changes: { address, port, user, keyFile } })
  }
}
