import type { FileText, VariableFileList } from '../../../shared/contract/tdp-variables.ts'
import type { Output } from '../../../shared/contract/index.ts'
import type { Store } from '../../store/store.ts'
import type { TdpCluster } from '../tdp/clusters.ts'
import { hasNewerDefaults } from './defaults.ts'
import { readText, readTexts, takeSnapshot } from './files.ts'
import { hidePasswords } from './passwords.ts'
import { changedPaths, fileOf, parseVariables, pathText } from './values.ts'

interface FileAddress {
  clusterId: number
  file: string
}

export function listVariableFiles(store: Store, cluster: TdpCluster): VariableFileList {
  const snapshot = takeSnapshot(store, cluster.id)
  const texts = readTexts(store, cluster.id, snapshot)
  const configs = [...cluster.catalogue.operations.values()].filter(({ action }) => action === 'config')
  return {
    files: Object.entries(snapshot).map(([file, revision]) => ({ file, revision, removed: !(file in texts) })),
    suggestions: configs.map(({ entity }) => fileOf(entity)).filter((file) => !(file in snapshot)),
    hasNewerDefaults: hasNewerDefaults(store, cluster),
  }
}

export function revealFile(store: Store, { clusterId, file, revision }: FileAddress & { revision?: number }): FileText {
  const wanted = revision ?? takeSnapshot(store, clusterId)[file] ?? 0
  return { revision: wanted, text: readText(store, clusterId, file, wanted) }
}

export function viewFile(store: Store, address: FileAddress & { revision?: number }): FileText {
  const { revision, text } = revealFile(store, address)
  return { revision, text: text && hidePasswords(text, address.file) }
}

export function diffFile(
  store: Store,
  { clusterId, file, from, to }: FileAddress & { from: number; to: number },
): Output<'variables.diff'> {
  const [before, after] = [readText(store, clusterId, file, from) ?? '', readText(store, clusterId, file, to) ?? '']
  const keys = changedPaths(parseVariables(before, file), parseVariables(after, file)).map(pathText)
  return { before: hidePasswords(before, file), after: hidePasswords(after, file), keys }
}
