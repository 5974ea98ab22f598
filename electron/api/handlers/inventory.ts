import type { inventoryMethods } from '../../../shared/contract/inventory.ts'
import { readImportSources } from '../../ansible/inventory/read-sources.ts'
import { deleteGroup, saveGroup, saveVariables } from '../../topology/inventory/edit.ts'
import { exportInventory } from '../../topology/inventory/export.ts'
import { importInventory, planImport } from '../../topology/inventory/import.ts'
import { loadInventory } from '../../topology/inventory/stored.ts'
import { listVaults, removeVault, setVaultPassword } from '../../topology/inventory/vaults.ts'
import { editableLayers, effectiveVariables, hostRows, overviewOf } from '../../topology/inventory/view.ts'
import type { Handlers } from '../handler.ts'

export const inventoryHandlers: Handlers<typeof inventoryMethods> = {
  'inventory.previewImport': async (request, { store }) =>
    planImport(store, request, await readImportSources(store, request)),
  'inventory.import': async (request, { store }) =>
    importInventory(store, request, await readImportSources(store, request)),
  'inventory.export': ({ clusterId, folder, vaultPasswords }, { store }) => ({
    folder,
    fileCount: exportInventory(store, clusterId, folder, vaultPasswords),
  }),
  'inventory.get': ({ clusterId }, { store }) => overviewOf(loadInventory(store, clusterId)),
  'inventory.hosts': ({ clusterId, ...choice }, { store }) => hostRows(loadInventory(store, clusterId), choice),
  'inventory.effective': ({ clusterId, host }, { store }) =>
    effectiveVariables(loadInventory(store, clusterId).inventory, host),
  'inventory.variables': ({ clusterId, owner }, { store }) => {
    const { inventory, revision } = loadInventory(store, clusterId)
    return { revision, layers: editableLayers(inventory, owner) }
  },
  'inventory.saveVariables': ({ clusterId, ...changes }, { store }) => {
    saveVariables(store, clusterId, changes)
    return {}
  },
  'inventory.saveGroup': ({ clusterId, ...changes }, { store }) => {
    saveGroup(store, clusterId, changes)
    return {}
  },
  'inventory.deleteGroup': ({ clusterId, name }, { store }) => {
    deleteGroup(store, clusterId, name)
    return {}
  },
  'vaults.list': ({ clusterId }, { store }) => listVaults(store, clusterId),
  'vaults.set': ({ clusterId, id, password }, { store }) => {
    setVaultPassword(store, clusterId, id, password)
    return {}
  },
  'vaults.remove': ({ clusterId, id }, { store }) => {
    removeVault(store, clusterId, id)
    return {}
  },
}
