import type { pluginMethods } from '../../../shared/contract/plugins.ts'
import { createPlugin } from '../../bundles/fuel/builder/create.ts'
import { buildInWorker, checkInWorker } from '../../bundles/fuel/builder/in-worker.ts'
import { misfits } from '../../planning/plugins/fit.ts'
import { obstaclesToPlugin } from '../../planning/plugins/plan-plugins.ts'
import { disablePlugin, enablePlugin, loadedPlugins, pluginsOf } from '../../topology/plugins/enabled.ts'
import { platformOf, setPlatform } from '../../topology/plugins/platform.ts'
import type { Handlers } from '../handler.ts'

export const pluginHandlers: Handlers<typeof pluginMethods> = {
  'plugins.list'({ clusterId }, { store }) {
    const platform = platformOf(store, clusterId)
    const enabled = new Set(pluginsOf(store, clusterId).map(({ id }) => id))
    const plugins = loadedPlugins(store).map((plugin) => ({
      ...plugin,
      bundleId: plugin.id,
      taskCount: plugin.tasks.length,
      enabled: enabled.has(plugin.id),
      obstacles: enabled.has(plugin.id)
        ? obstaclesToPlugin(store, clusterId, plugin, platform)
        : misfits(plugin, platform),
    }))
    return { platform, plugins }
  },
  'plugins.enable'({ clusterId, bundleId }, { store, operator }) {
    enablePlugin(store, clusterId, bundleId, operator)
    return {}
  },
  'plugins.disable'({ clusterId, bundleId }, { store }) {
    disablePlugin(store, clusterId, bundleId)
    return {}
  },
  'plugins.setPlatform': ({ clusterId, changes }, { store }) => setPlatform(store, clusterId, changes),
  'plugins.create'({ folder, packageVersion }) {
    createPlugin(folder, packageVersion)
    return {}
  },
  'plugins.check': ({ folder }) => checkInWorker(folder),
  'plugins.build': ({ folder }) => buildInWorker(folder),
}
