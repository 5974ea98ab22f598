import { z } from 'zod'

export const id = z.int().positive()

export const bundleKind = z.enum(['adcm', 'tdp', 'fuel', 'playbooks'])
export type BundleKind = z.infer<typeof bundleKind>

/** Objects of every type share one run of ids, so an `objectId` alone names any of them. */
export const objectType = z.enum(['cluster', 'service', 'component', 'provider', 'host'])
export type ObjectType = z.infer<typeof objectType>

/** What a cluster is deployed from. A plain cluster is an inventory with no bundle. */
export const clusterKind = z.enum(['adcm', 'tdp', 'plain'])
export type ClusterKind = z.infer<typeof clusterKind>

export const maintenanceMode = z.enum(['off', 'on', 'changing'])
export type MaintenanceMode = z.infer<typeof maintenanceMode>

export const hostGroupType = z.enum(['config_host_group', 'action_host_group'])
export type HostGroupType = z.infer<typeof hostGroupType>

/** Enough to name an object and link to it. */
export const objectRef = z.object({ id, type: objectType, name: z.string(), clusterId: id.nullable() })
export type ObjectRef = z.infer<typeof objectRef>

/** One component on one host. */
export const placement = z.strictObject({ componentId: id, hostId: id })
export type Placement = z.infer<typeof placement>

/** Changes to the mapping that a run holds until it commits them. */
export const mappingDelta = z.object({ add: z.array(placement), remove: z.array(placement) })
export type MappingDelta = z.infer<typeof mappingDelta>
