import { z } from 'zod'
import { addProviderHosts } from '../topology/provider-hosts.ts'
import { text } from './arguments.ts'
import { plugin } from './plugin.ts'
import { requireOwner } from './targets.ts'

export const addHost = plugin(
  z.strictObject({ fqdn: text, description: text.default('') }),
  (call, { fqdn, description }) => {
    const [hostId] = addProviderHosts(call.store, requireOwner(call, 'provider').id, [fqdn], description)
    return { changed: true, host_id: hostId! }
  },
)
