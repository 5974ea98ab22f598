import { z } from 'zod'
import { id } from '../model.ts'
import { hostReboot } from '../reboot.ts'
import { query } from './method.ts'

export const rebootMethods = {
  'reboots.hosts': query({
    about: "How far each host of a reboot step's job has come",
    follows: 'job',
    input: z.strictObject({ jobId: id }),
    output: z.array(hostReboot),
  }),
}
