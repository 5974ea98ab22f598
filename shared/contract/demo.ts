import { z } from 'zod'
import { launchRequest } from '../launch.ts'
import { id } from '../model.ts'
import { command, nothing } from './method.ts'

const demoPart = z.object({ title: z.string(), clusterId: id, launch: launchRequest })
export type DemoPart = z.input<typeof demoPart>

export const demoMethods = {
  'demo.setUp': command({
    about: 'Create whatever the demo lacks, on sandbox hosts under the data directory, and say what to launch',
    access: 'admin',
    input: nothing,
    output: z.object({ sandbox: z.string(), parts: z.array(demoPart) }),
  }),
}
