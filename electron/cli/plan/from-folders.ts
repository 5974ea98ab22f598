import { existsSync, realpathSync } from 'node:fs'
import { basename } from 'node:path'
import { describeProblem } from '../../../shared/problem.ts'
import { mergeCollections, placeCatalogue } from '../../bundles/tdp/catalogue.ts'
import { lint } from '../../bundles/tdp/lint.ts'
import { readCollection } from '../../bundles/tdp/read-collection.ts'
import { readInventory } from '../../formats/inventory/read.ts'
import type { VaultPasswords } from '../../formats/inventory/vault-texts.ts'
import { planWritten, type WrittenSelection } from '../../planning/operations/written-plan.ts'
import type { Terminal } from '../terminal.ts'
import { printRows } from './rows.ts'

export interface Folders {
  collections: string[]
  sources: string[]
  vaultPasswords: VaultPasswords
}

/** Stores nothing and runs no code. It imports neither the contract nor the store, which would triple its time. */
export function planFromFolders(terminal: Terminal, selection: WrittenSelection, folders: Folders): void {
  const readings = folders.collections.map((path) =>
    readCollection(path, basename(existsSync(path) ? realpathSync(path) : path)),
  )
  const catalogue = mergeCollections(readings.map(({ collection }) => collection))
  const { inventory } = readInventory(folders.sources, { vaultPasswords: folders.vaultPasswords })
  const warnings = [...readings.flatMap((reading) => reading.warnings), ...lint(catalogue)]
  printRows(terminal, planWritten(placeCatalogue(catalogue, inventory), selection), warnings.map(describeProblem))
}
