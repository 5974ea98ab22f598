import { z } from 'zod'
import { id, objectType } from '../model.ts'
import { command, nothing, query } from './method.ts'

const licence = z.object({
  /** The cluster, service or provider that it covers. */
  type: objectType,
  name: z.string(),
  displayName: z.string(),
  text: z.string(),
  sha256: z.string(),
  accepted: z.boolean(),
})
export type Licence = z.infer<typeof licence>

/** Whose licences matter: that of the bundle's cluster or provider, and those of some services. */
export interface LicenceScope {
  root?: boolean
  services?: readonly string[]
}

/** Each text once. */
export function pendingLicences(
  licences: readonly Licence[],
  { root = false, services = [] }: LicenceScope,
): Licence[] {
  const pending = licences.filter(
    ({ type, name, accepted }) => !accepted && (type === 'service' ? services.includes(name) : root),
  )
  return [...Map.groupBy(pending, ({ sha256 }) => sha256).values()].map(([first]) => first!)
}

export const licenceMethods = {
  'licences.list': query({
    about: "The licences of a bundle's cluster, services or provider",
    input: z.strictObject({ bundleId: id }),
    output: z.array(licence),
  }),
  'licences.accept': command({
    about: "Accept some of a bundle's licence texts, each given by its SHA-256",
    input: z.strictObject({ bundleId: id, hashes: z.array(z.string()).min(1) }),
    output: nothing,
  }),
}
