import { z } from 'zod'
import { connectionChanges, connectionTest, connectionView, defaultsChanges } from '../connection.ts'
import { id, objectRef } from '../model.ts'
import { command, nothing, query } from './method.ts'

const hostIds = z.array(id).min(1)

export const connectionMethods = {
  'connections.get': query({
    about: 'The connection settings that the hosts have in common',
    input: z.strictObject({ hostIds }),
    output: connectionView.extend({
      /** The hosts that hold the settings of the duplicates among them. */
      originals: z.array(objectRef),
    }),
  }),
  'connections.set': command({
    about: 'Change how hosts are reached; null clears a setting',
    input: z.strictObject({ hostIds, changes: connectionChanges }),
    output: nothing,
  }),
  'connections.getDefaults': query({
    about: 'The connection settings of hosts that have none of their own',
    input: nothing,
    output: connectionView,
  }),
  'connections.setDefaults': command({
    about: 'Change the default connection settings; null clears a setting',
    access: 'admin',
    input: z.strictObject({ changes: defaultsChanges }),
    output: nothing,
  }),
  'connections.test': command({
    about: 'Log in to hosts as a job would, recording the keys of new ones',
    input: z.strictObject({ hostIds }),
    output: z.array(connectionTest),
  }),
  'connections.trustKey': command({
    about: "Trust a host's refused key, if it still has this fingerprint, and test again",
    input: z.strictObject({ hostId: id, fingerprint: z.string().trim().min(1) }),
    output: connectionTest,
  }),
}
