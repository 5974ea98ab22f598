import { z } from 'zod'
import { id } from './model.ts'
import { givenVaultPasswords } from './vault.ts'

/** The formats of a Fuel plugin, oldest first. */
export const packageVersion = z.enum(['1.0.0', '2.0.0', '3.0.0', '4.0.0', '5.0.0'])
export type PackageVersion = z.infer<typeof packageVersion>

export const NEWEST_PACKAGE_VERSION: PackageVersion = '5.0.0'

/** The first platform release that reads each format. */
export const LOWEST_PLATFORM: Record<PackageVersion, string> = {
  '1.0.0': '6.0',
  '2.0.0': '6.1',
  '3.0.0': '7.0',
  '4.0.0': '8.0',
  '5.0.0': '9.0',
}

export const PLATFORM_VERSION = /^\d+\.\d+(\.\d+)?$/

export const pluginStage = z.enum(['pre_deployment', 'post_deployment'])
export type PluginStage = z.infer<typeof pluginStage>

export const platformOs = z.enum(['ubuntu', 'centos'])
export type PlatformOs = z.infer<typeof platformOs>

/** What a cluster tells its plugins about itself. */
export const platform = z.strictObject({
  version: z.string().trim().regex(PLATFORM_VERSION, 'Write two or three numbers, such as 9.0.'),
  os: platformOs,
  /** The host that plays the role `master`. */
  masterHostId: id.nullable(),
  /** Holds `astute.yaml` and `fuel/` on each host. `{host}` stands for the host's name. */
  folder: z
    .string()
    .trim()
    .regex(/^~?\/\P{Cc}*$/u, 'Must be a full path, or begin with ~/'),
})
export type Platform = z.infer<typeof platform>

/** The tasks of a cluster's enabled plugins, with no deployment between the stages. */
export const pluginsRequest = z.strictObject({
  kind: z.literal('plugins'),
  clusterId: id,
  /** Both, if absent. */
  stage: pluginStage.optional(),
  vaultPasswords: givenVaultPasswords.optional(),
})
export type PluginsRequest = z.infer<typeof pluginsRequest>

/** For the request of a deployment: runs the tasks of the cluster's enabled plugins before and after it. */
export const pluginChoice = { withPlugins: z.boolean().optional() }
