import { z } from 'zod'
import { id } from '../model.ts'
import { importMethods } from './imports.ts'
import { licenceMethods } from './licences.ts'
import { command, nothing } from './method.ts'
import { providerMethods } from './providers.ts'

export const lifecycleMethods = {
  ...providerMethods,
  ...importMethods,
  ...licenceMethods,
  'maintenance.set': command({
    about: 'Turn maintenance mode on or off for hosts, services or components whose bundle has no action for that',
    input: z.strictObject({ objectIds: z.array(id).min(1), mode: z.enum(['on', 'off']) }),
    output: nothing,
  }),
  'flags.lower': command({
    about: 'Lower one flag of an object, or all that no run holds',
    input: z.strictObject({ objectId: id, name: z.string().optional() }),
    output: z.object({ changed: z.boolean() }),
  }),
}
