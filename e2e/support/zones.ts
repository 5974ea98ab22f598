import type { Call } from '../../shared/contract/index.ts'
import type { Lab } from '../lab/lab.ts'

/** Adds the lab's execution nodes: `xa` in the instance group `zone-a`, and `xb` in `zone-b`. */
export async function addLabNodes(call: Call, lab: Lab): Promise<void> {
  await Promise.all(
    ['a', 'b'].map((zone) => {
      const { name, address, port, user, keyFile } = lab.host(`x${zone}`)
      return call('nodes.add', { name, connection: { address, port, user, keyFile }, instanceGroups: [`zone-${zone}`] })
    }),
  )
}
