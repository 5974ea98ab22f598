import type { configMethods } from '../../../shared/contract/config.ts'
import {
  changeConfig,
  configHistory,
  diffConfig,
  restoreConfig,
  saveConfig,
  viewConfig,
} from '../../topology/config/object-config.ts'
import { getObject } from '../../topology/objects.ts'
import type { Handlers } from '../handler.ts'

export const configHandlers: Handlers<typeof configMethods> = {
  'config.get': ({ objectId }, { store }) => viewConfig(store, getObject(store, objectId)),
  'config.save': ({ objectId, values, ...note }, { store, operator }) =>
    saveConfig(store, getObject(store, objectId), values, { ...note, author: operator }),
  'config.set': ({ objectId, changes, message }, { store, operator }) =>
    changeConfig(store, getObject(store, objectId), changes, { message, author: operator }),
  'config.history': ({ objectId }, { store }) => configHistory(store, getObject(store, objectId)),
  'config.diff': ({ objectId, from, to }, { store }) => diffConfig(store, getObject(store, objectId), from, to),
  'config.restore': ({ objectId, revision, ...note }, { store, operator }) =>
    restoreConfig(store, getObject(store, objectId), revision, { ...note, author: operator }),
}
