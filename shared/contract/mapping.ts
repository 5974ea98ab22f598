import { z } from 'zod'
import { id, maintenanceMode, mappingDelta } from '../model.ts'
import { command, query } from './method.ts'

/** A rule of the bundle that a mapping breaks, and the service or component that declares it. */
export const violation = z.object({ objectId: id, message: z.string() })
export type Violation = z.infer<typeof violation>

const mappedComponent = z.object({
  id,
  /** `service.component` */
  key: z.string(),
  displayName: z.string(),
  serviceId: id,
  serviceName: z.string(),
  /** The bundle's rules for it, in words. */
  rules: z.array(z.string()),
  hostIds: z.array(id),
})
export type MappedComponent = z.infer<typeof mappedComponent>

const mappableHost = z.object({ id, name: z.string(), enabled: z.boolean(), maintenance: maintenanceMode })
export type MappableHost = z.infer<typeof mappableHost>

const change = z.strictObject({ clusterId: id, delta: mappingDelta })

export const mappingMethods = {
  'mapping.get': query({
    about: "A cluster's components, with the hosts that each is on",
    input: z.strictObject({ clusterId: id }),
    output: z.object({ components: z.array(mappedComponent), hosts: z.array(mappableHost) }),
  }),
  'mapping.check': query({
    about: 'List the rules that the mapping would break after a change',
    input: change,
    output: z.array(violation),
  }),
  'mapping.save': command({
    about: 'Add and remove placements, leaving all others as they are',
    input: change,
    output: z.object({ added: z.int(), removed: z.int() }),
  }),
}
