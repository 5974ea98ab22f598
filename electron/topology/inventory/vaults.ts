import { and, eq } from 'drizzle-orm'
import type { VaultSummary } from '../../../shared/contract/inventory.ts'
import { Refusal, refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { VAULT_FIELD } from '../../../shared/vault-names.ts'
import type { GivenVaultPasswords } from '../../../shared/vault.ts'
import { byCodePoint } from '../../../shared/words.ts'
import type { Inventory } from '../../formats/inventory/model.ts'
import { vaultTextsOf } from '../../formats/inventory/secrets.ts'
import { openVault, openWithAny, vaultIdOf, type VaultPasswords } from '../../formats/inventory/vault-texts.ts'
import { vaultPasswords } from '../../store/schema/inventories.ts'
import type { Store } from '../../store/store.ts'
import { clusterInventory, inventoryCluster, loadInventory } from './stored.ts'

/** A null password is asked at launch. */
function declaredVaults(store: Store, clusterId: number): { id: string; password: string | null }[] {
  const rows = store.db.select().from(vaultPasswords).where(eq(vaultPasswords.clusterId, clusterId)).all()
  return rows.map(({ vaultId, sealed }) => ({ id: vaultId, password: sealed && store.unseal<string>(sealed) }))
}

/** Those given, then those stored for the cluster if there is one yet. */
export function knownPasswords(
  store: Store,
  clusterId: number | undefined,
  given: GivenVaultPasswords = {},
): VaultPasswords {
  const typed = Object.entries(given).map(([id, password]) => ({ id, password }))
  const all = [...typed, ...(clusterId === undefined ? [] : declaredVaults(store, clusterId))]
  return all.flatMap(({ id, password }) => (password?.trim() ? [{ id, password }] : []))
}

/** A password is wrong if the inventory has text under its id and it opens nothing. It may also be for a project's files. */
export function wrongPasswords(inventory: Inventory, given: GivenVaultPasswords): Problem[] {
  const texts = vaultTextsOf(inventory)
  const isWrong = ([id, password]: [string, string]): boolean =>
    password !== '' &&
    texts.some((text) => vaultIdOf(text) === id) &&
    texts.every((text) => openVault(text, password) === undefined)
  return Object.entries(given)
    .filter(isWrong)
    .map(([id]) => ({ field: VAULT_FIELD + id, message: `This password opens nothing of the vault "${id}".` }))
}

export function listVaults(store: Store, clusterId: number): VaultSummary[] {
  const texts = Map.groupBy(vaultTextsOf(clusterInventory(store, clusterId)), vaultIdOf)
  const declared = new Map(declaredVaults(store, clusterId).map(({ id, password }) => [id, password]))
  const stored = knownPasswords(store, clusterId)
  return [...new Set([...declared.keys(), ...texts.keys()])].sort(byCodePoint).map((id) => ({
    id,
    stored: Boolean(declared.get(id)),
    asked: declared.get(id) === null || (texts.get(id) ?? []).some((text) => openWithAny(text, stored) === undefined),
    used: texts.has(id),
  }))
}

/** For a planner: refuses a launch that lacks a password which the cluster asks for, or has a wrong one. */
export function requireVaultPasswords(store: Store, clusterId: number, given: GivenVaultPasswords = {}): void {
  const missing = listVaults(store, clusterId)
    .filter(({ id, asked }) => asked && !Object.hasOwn(given, id))
    .map(({ id }) => ({
      field: VAULT_FIELD + id,
      message: `The password of the vault "${id}" is not stored.`,
      remedy: 'Give it for this launch, or store it with the cluster.',
    }))
  const wrong = Object.keys(given).length > 0 ? wrongPasswords(clusterInventory(store, clusterId), given) : []
  refuseIfAny([...missing, ...wrong], 'A vault password is missing or wrong.')
}

export function setVaultPassword(store: Store, clusterId: number, vaultId: string, password: string | null): void {
  const { inventory } = loadInventory(store, clusterId)
  refuseIfAny(wrongPasswords(inventory, { [vaultId]: password ?? '' }), 'The password was not stored.')
  const sealed = password === null ? null : store.seal(password)
  store.db
    .insert(vaultPasswords)
    .values({ clusterId, vaultId, sealed })
    .onConflictDoUpdate({ target: [vaultPasswords.clusterId, vaultPasswords.vaultId], set: { sealed } })
    .run()
}

export function removeVault(store: Store, clusterId: number, vaultId: string): void {
  const { name } = inventoryCluster(store, clusterId)
  const row = and(eq(vaultPasswords.clusterId, clusterId), eq(vaultPasswords.vaultId, vaultId))
  if (store.db.delete(vaultPasswords).where(row).run().changes > 0) return
  throw new Refusal('not-found', `${name} keeps nothing for the vault "${vaultId}".`)
}
