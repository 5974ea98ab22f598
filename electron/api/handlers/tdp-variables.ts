import type { tdpVariableMethods } from '../../../shared/contract/tdp-variables.ts'
import { listRevisions } from '../../topology/config/revisions.ts'
import { planUpdate } from '../../topology/tdp-variables/defaults.ts'
import {
  importVariables,
  previewImport,
  restoreVariables,
  saveVariables,
  updateFromDefaults,
} from '../../topology/tdp-variables/edit.ts'
import { explainValues } from '../../topology/tdp-variables/effective.ts'
import { addressOf, readTexts, snapshotReader, takeSnapshot } from '../../topology/tdp-variables/files.ts'
import { writeVariablesFolder } from '../../topology/tdp-variables/folder.ts'
import { shadowedVariables } from '../../topology/tdp-variables/for-run.ts'
import { loadSchemas } from '../../topology/tdp-variables/schemas.ts'
import { diffFile, listVariableFiles, revealFile, viewFile } from '../../topology/tdp-variables/view.ts'
import { collectionRoots, readTdpCluster } from '../../topology/tdp/clusters.ts'
import type { Handlers } from '../handler.ts'

export const tdpVariableHandlers: Handlers<typeof tdpVariableMethods> = {
  'variables.list': ({ clusterId }, { store }) => listVariableFiles(store, readTdpCluster(store, clusterId)),
  'variables.get': (address, { store }) => viewFile(store, address),
  'variables.reveal': (address, { store }) => revealFile(store, address),
  'variables.save': ({ clusterId, file, text, ...note }, { store, operator }) =>
    saveVariables(store, readTdpCluster(store, clusterId), file, text, { ...note, author: operator }),
  'variables.history': ({ clusterId, file }, { store }) => listRevisions(store, addressOf(clusterId, file)),
  'variables.diff': (request, { store }) => diffFile(store, request),
  'variables.restore': ({ clusterId, file, revision, ...note }, { store, operator }) =>
    restoreVariables(store, readTdpCluster(store, clusterId), file, revision, { ...note, author: operator }),
  'variables.effective': ({ clusterId, file }, { store }) =>
    explainValues(file, snapshotReader(store, clusterId)(takeSnapshot(store, clusterId))),

  async 'variables.check'({ clusterId }, { store }) {
    const cluster = readTdpCluster(store, clusterId)
    const schemas = await loadSchemas(collectionRoots(cluster))
    const problems = schemas.check(readTexts(store, clusterId))
    return { problems, warnings: [...schemas.warnings, ...shadowedVariables(store, cluster)] }
  },

  'variables.previewUpdate': ({ clusterId }, { store }) => planUpdate(store, readTdpCluster(store, clusterId)).report,
  'variables.update': ({ clusterId, takeNewer, message }, { store, operator }) =>
    updateFromDefaults(store, readTdpCluster(store, clusterId), takeNewer, { message, author: operator }),
  'variables.previewImport': ({ clusterId, path }, { store }) =>
    previewImport(store, readTdpCluster(store, clusterId).id, path),

  async 'variables.import'({ clusterId, path, message }, { store, operator }) {
    const { refuseViolations } = await loadSchemas(collectionRoots(readTdpCluster(store, clusterId)))
    return importVariables(store, clusterId, path, { message, author: operator }, refuseViolations)
  },

  'variables.export'({ clusterId, path }, { store }) {
    const texts = readTexts(store, readTdpCluster(store, clusterId).id)
    writeVariablesFolder(path, texts)
    return { files: Object.keys(texts) }
  },
}
