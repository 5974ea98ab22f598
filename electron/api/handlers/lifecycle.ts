import type { lifecycleMethods } from '../../../shared/contract/lifecycle.ts'
import { lowerFlags } from '../../topology/concerns/raise.ts'
import { bindImport, listBinds, listImports } from '../../topology/imports/by-hand.ts'
import { acceptLicences, listLicences } from '../../topology/licences.ts'
import { setMaintenance } from '../../topology/maintenance-change.ts'
import { getObject } from '../../topology/objects.ts'
import { createProvider, deleteProvider, listProviders, updateProvider } from '../../topology/providers.ts'
import type { Handlers } from '../handler.ts'

export const lifecycleHandlers: Handlers<typeof lifecycleMethods> = {
  'providers.list': (_, { store }) => listProviders(store),
  'providers.create': (provider, { store }) => ({ id: createProvider(store, provider) }),
  'providers.update': ({ providerId, ...changes }, { store }) => {
    updateProvider(store, providerId, changes)
    return {}
  },
  'providers.delete': ({ providerId }, { store }) => {
    deleteProvider(store, providerId)
    return {}
  },

  'imports.list': ({ objectId }, { store }) => listImports(store, objectId),
  'imports.binds': (_, { store }) => listBinds(store),
  'imports.bind': ({ importerId, name, exporterIds }, { store }) => {
    bindImport(store, importerId, name, exporterIds)
    return {}
  },

  'licences.list': ({ bundleId }, { store }) => listLicences(store, bundleId),
  'licences.accept': ({ bundleId, hashes }, { store, operator }) => {
    acceptLicences(store, bundleId, hashes, operator)
    return {}
  },

  'maintenance.set': ({ objectIds, mode }, { store }) => {
    setMaintenance(store, objectIds, mode)
    return {}
  },
  'flags.lower': ({ objectId, name }, { store }) => ({
    changed: lowerFlags(store, [getObject(store, objectId).id], name),
  }),
}
