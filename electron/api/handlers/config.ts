import type { ConfigAddress, configMethods } from '../../../shared/contract/config.ts'
import { Refusal } from '../../../shared/problem.ts'
import type { HostGroupRow } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import {
  releaseOverrides,
  restoreOverrides,
  saveGroupConfig,
  viewGroupConfig,
} from '../../topology/config/group-config.ts'
import {
  changeConfig,
  configHistory,
  diffConfig,
  restoreConfig,
  saveConfig,
  viewConfig,
} from '../../topology/config/object-config.ts'
import { setOverrides } from '../../topology/config/overrides.ts'
import { getOwnedGroup } from '../../topology/host-groups/groups.ts'
import { getObject, type TopologyObject } from '../../topology/objects.ts'
import { settingsOfPlugin } from '../../topology/plugins/enabled.ts'
import type { PluginSettings } from '../../topology/plugins/settings.ts'
import type { Handlers } from '../handler.ts'

interface Located {
  object: TopologyObject
  group?: HostGroupRow
  settings?: PluginSettings
}

function locate(store: Store, { objectId, groupId, plugin }: ConfigAddress): Located {
  const object = getObject(store, objectId)
  if (plugin !== undefined) {
    if (groupId !== undefined) throw new Refusal('invalid', "A plugin's settings are the same for all groups.")
    return { object, settings: settingsOfPlugin(store, objectId, plugin) }
  }
  return groupId === undefined
    ? { object }
    : { object, group: getOwnedGroup(store, object, groupId, 'config_host_group') }
}

export const configHandlers: Handlers<typeof configMethods> = {
  'config.get'(address, { store }) {
    const { object, group, settings } = locate(store, address)
    if (settings) return settings.view()
    return group ? viewGroupConfig(store, group) : viewConfig(store, object)
  },
  'config.save'({ values, own, basedOn, message, ...address }, { store, operator }) {
    const { object, group, settings } = locate(store, address)
    const note = { basedOn, message, author: operator }
    if (settings) return settings.save(values, note)
    if (group && own) return saveGroupConfig(store, group, values, own, note)
    if (!group && !own) return saveConfig(store, object, values, note)
    throw new Refusal('invalid', 'Give groupId and own together, or neither.')
  },
  'config.set'({ changes, message, ...address }, { store, operator }) {
    const { object, group, settings } = locate(store, address)
    const note = { message, author: operator }
    if (settings) return settings.change(changes, note)
    return group ? setOverrides(store, group, changes, note) : changeConfig(store, object, changes, note)
  },
  'config.follow': ({ paths, message, ...address }, { store, operator }) =>
    releaseOverrides(store, locate(store, address).group!, paths, { message, author: operator }),
  'config.history'(address, { store }) {
    const { object, group, settings } = locate(store, address)
    return settings?.history() ?? configHistory(store, object, group?.id)
  },
  'config.diff'({ from, to, ...address }, { store }) {
    const { object, group, settings } = locate(store, address)
    return settings?.diff(from, to) ?? diffConfig(store, object, from, to, group?.id)
  },
  'config.restore'({ revision, basedOn, message, ...address }, { store, operator }) {
    const { object, group, settings } = locate(store, address)
    const note = { basedOn, message, author: operator }
    if (settings) return settings.restore(revision, note)
    return group ? restoreOverrides(store, group, revision, note) : restoreConfig(store, object, revision, note)
  },
}
