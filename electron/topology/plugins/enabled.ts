import { and, eq } from 'drizzle-orm'
import { Refusal } from '../../../shared/problem.ts'
import type { FuelPlugin } from '../../bundles/fuel/model.ts'
import { getBundle } from '../../bundles/library.ts'
import { bundles, type BundleRow } from '../../store/schema/bundles.ts'
import { enabledPlugins } from '../../store/schema/plugins.ts'
import type { Store } from '../../store/store.ts'
import { getObject } from '../objects.ts'
import { PluginSettings } from './settings.ts'

export type LoadedPlugin = FuelPlugin & Pick<BundleRow, 'id' | 'digest'>

function pluginOf({ id, digest, kind, displayName, definition }: BundleRow): LoadedPlugin {
  if (kind !== 'fuel') throw new Refusal('invalid', `${displayName} is not a Fuel plugin.`)
  return { ...(definition as FuelPlugin), id, digest }
}

export function loadedPlugins(store: Store): LoadedPlugin[] {
  const rows = store.db.select().from(bundles).where(eq(bundles.kind, 'fuel')).orderBy(bundles.name, bundles.id)
  return rows.all().map(pluginOf)
}

/** In order of name. */
export function pluginsOf(store: Store, clusterId: number): LoadedPlugin[] {
  return store.db
    .select()
    .from(enabledPlugins)
    .innerJoin(bundles, eq(bundles.id, enabledPlugins.bundleId))
    .where(eq(enabledPlugins.clusterId, clusterId))
    .orderBy(enabledPlugins.name)
    .all()
    .map((row) => pluginOf(row.bundles))
}

export function settingsOfPlugin(store: Store, clusterId: number, name: string): PluginSettings {
  const cluster = getObject(store, clusterId, 'cluster')
  const plugin = pluginsOf(store, clusterId).find((enabled) => enabled.name === name)
  if (!plugin) throw new Refusal('not-found', `${cluster.name} has no enabled plugin named ${name}.`)
  return new PluginSettings(store, clusterId, plugin)
}

/** Takes the place of any other version. Settings from an earlier time are kept. */
export function enablePlugin(store: Store, clusterId: number, bundleId: number, author: string | null): void {
  getObject(store, clusterId, 'cluster')
  const plugin = pluginOf(getBundle(store, bundleId))
  store.transaction(() => {
    store.db
      .insert(enabledPlugins)
      .values({ clusterId, name: plugin.name, bundleId })
      .onConflictDoUpdate({ target: [enabledPlugins.clusterId, enabledPlugins.name], set: { bundleId } })
      .run()
    new PluginSettings(store, clusterId, plugin).complete({ message: `Enable version ${plugin.version}`, author })
  })
}

export function disablePlugin(store: Store, clusterId: number, bundleId: number): void {
  getObject(store, clusterId, 'cluster')
  store.db
    .delete(enabledPlugins)
    .where(and(eq(enabledPlugins.clusterId, clusterId), eq(enabledPlugins.bundleId, bundleId)))
    .run()
}
