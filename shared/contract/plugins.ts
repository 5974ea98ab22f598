import { z } from 'zod'
import { id } from '../model.ts'
import { NEWEST_PACKAGE_VERSION, packageVersion, platform } from '../plugins.ts'
import { problem } from '../schemas.ts'
import { command, nothing, query } from './method.ts'

const inCluster = z.strictObject({ clusterId: id })
const inFolder = z.strictObject({ folder: z.string().startsWith('/', 'Give the full path.') })

const pluginSummary = z.object({
  bundleId: id,
  name: z.string(),
  title: z.string(),
  description: z.string(),
  version: z.string(),
  fuelVersions: z.array(z.string()),
  taskCount: z.int(),
  enabled: z.boolean(),
  /** Why it cannot run on this cluster as things are. */
  obstacles: z.array(problem),
})
export type PluginSummary = z.infer<typeof pluginSummary>

const pluginReport = z.object({ name: z.string(), version: z.string(), packageVersion, warnings: z.array(problem) })
export type PluginReport = z.infer<typeof pluginReport>

export const pluginMethods = {
  'plugins.list': query({
    about: 'The loaded Fuel plugins as one cluster sees them, and its platform',
    input: inCluster,
    output: z.object({ platform, plugins: z.array(pluginSummary) }),
  }),
  'plugins.enable': command({
    about: 'Enable a plugin on a cluster, in place of any other version of it',
    input: inCluster.extend({ bundleId: id }),
    output: nothing,
  }),
  'plugins.disable': command({
    about: 'Disable a plugin on a cluster; its settings are kept, and nothing is undone on the hosts',
    input: inCluster.extend({ bundleId: id }),
    output: nothing,
  }),
  'plugins.setPlatform': command({
    about: "Change a cluster's platform version, operating system, master host or folder for plugins",
    input: inCluster.extend({ changes: platform.partial() }),
    output: platform,
  }),
  'plugins.create': command({
    about: 'Write the skeleton of a Fuel plugin into a new folder',
    access: 'admin',
    input: inFolder.extend({ packageVersion: packageVersion.default(NEWEST_PACKAGE_VERSION) }),
    output: nothing,
  }),
  'plugins.check': command({
    about: "Check a plugin's folder without running its code",
    access: 'admin',
    input: inFolder,
    output: pluginReport,
  }),
  'plugins.build': command({
    about: "Run a plugin's pre_build_hook, check the folder and pack it",
    access: 'admin',
    input: inFolder,
    output: pluginReport.extend({ file: z.string() }),
  }),
}
