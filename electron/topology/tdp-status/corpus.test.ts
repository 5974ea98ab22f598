import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { recordedCases, tdpCorpus, writeCorpusCollection, type RecordedCase } from '../../bundles/tdp/testing/corpus.ts'
import { hasCorpus, scratchFolder } from '../../platform/testing/files.ts'
import { readTexts } from '../tdp-variables/files.ts'
import { hidePasswords, restorePasswords } from '../tdp-variables/passwords.ts'
import { loadSchemas } from '../tdp-variables/schemas.ts'
import { parseVariables } from '../tdp-variables/values.ts'
import { collectionRoots } from '../tdp/clusters.ts'
import { adoptAsDeployed } from './record.ts'
import { clusterStatus, staleRows } from './status.ts'
import { scratchDeployment } from './testing/deployment.ts'

function deploymentOf({ collections, inventory }: RecordedCase) {
  const parent = scratchFolder()
  return scratchDeployment(
    collections.map((name) => writeCorpusCollection(name, parent)),
    inventory.map((path) => join(tdpCorpus, path)),
  )
}

describe.skipIf(!hasCorpus)('the corpus', () => {
  test.for(recordedCases('status'))('$id, deployed or adopted', async (recorded) => {
    const { store, cluster, run } = await deploymentOf(recorded)
    run({ type: 'dag' })
    const deployed = clusterStatus(store, cluster)
    expect(deployed.rows).toMatchObject(recorded.result.status)
    adoptAsDeployed(store, cluster.id)
    expect(clusterStatus(store, cluster)).toEqual(deployed)
  })

  test.for(recordedCases('reconfigure'))('$id', async (recorded) => {
    const { change, rollingInterval } = recorded.request
    const { store, cluster, plan, run, set } = await deploymentOf(recorded)
    adoptAsDeployed(store, cluster.id)
    await set(change.file, change.set)
    const unreached = recorded.result.error ? [{ file: change.file, keys: Object.keys(change.set) }] : []
    expect(clusterStatus(store, cluster).unreached).toEqual(unreached)
    expect(staleRows(store, cluster)).toMatchObject(recorded.result.stale)
    if (recorded.result.error) return
    expect(plan({ type: 'reconfigure', rollingInterval })).toEqual(recorded.result.operations)
    run({ type: 'reconfigure' })
    expect(staleRows(store, cluster)).toEqual(recorded.result.staleAfterRecompute)
  })

  test.for(recordedCases('variables-init'))('$id', async (recorded) => {
    const { store, cluster } = await deploymentOf(recorded)
    const texts = readTexts(store, cluster.id)
    for (const [file, values] of Object.entries(recorded.result.files)) {
      expect(JSON.stringify(parseVariables(texts[file], file))).toBe(JSON.stringify(values))
      expect(texts[file]).toMatch(/^# Copyright.*\n.*\n\n---\n/)
    }
    for (const [file, text] of Object.entries(texts)) {
      const hidden = hidePasswords(text, file)
      expect(hidden).not.toMatch(/Keystore123|RangerAdmin123|Tdpjmx123/)
      expect(restorePasswords(hidden, text, file)).toBe(text)
    }
    const { check } = await loadSchemas(collectionRoots(cluster))
    expect(check(texts)).toEqual([])
    expect(check({ 'hdfs/hdfs.yml': 'hdfs_site: 5' })).toMatchObject([{ field: 'hdfs_site', line: 1 }])
  })
})
