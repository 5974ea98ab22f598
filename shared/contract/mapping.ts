import { z } from 'zod'
import { id } from '../model.ts'

/** A rule of the bundle that a mapping breaks, and the service or component that declares it. */
export const violation = z.object({ objectId: id, message: z.string() })
export type Violation = z.infer<typeof violation>
