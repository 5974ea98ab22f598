import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { collectionFiles, type Outline } from '../../../electron/bundles/tdp/testing/collections.ts'
import { corpusPlays, tdpCorpus, writeCorpusCollection } from '../../../electron/bundles/tdp/testing/corpus.ts'
import { writeYaml } from '../../../electron/formats/yaml/write.ts'
import { effectiveValues, parseVariables, stemOf } from '../../../electron/topology/tdp-variables/values.ts'
import type { Call } from '../../../shared/contract/index.ts'
import type { PlanRow, Selection } from '../../../shared/tdp.ts'
import { toAnsibleJson, type Mapping } from '../../../shared/value.ts'
import type { Size } from '../harness.ts'
import { FACTS, type Work } from './trial.ts'

export interface Site {
  hosts: string[]
  /** Writes a collection below the folder, and returns its root and the inventory's sources. */
  write: (folder: string) => { root: string; sources: string[] }
}

export interface SiteCluster {
  clusterId: number
  /** The selection's rows that have a playbook. */
  rowsOf: (selection: Selection) => Promise<PlanRow[]>
  workOf: (selection: Selection) => Promise<Work>
}

const STAND_IN_FILES = {
  'playbooks/templates/settings.j2': '{{ operation }} on {{ inventory_hostname }}, under {{ ansible_facts.system }}\n',
  'playbooks/files/launcher': '#!/bin/sh\nexec cat settings\n',
}

/** The history shows in which order each host saw its operations. */
function standIn(operation: string, hosts: string, vars: Mapping = {}): string {
  const folder = '~/tdp/{{ operation }}'
  const tasks: Mapping[] = [
    { file: { path: folder, state: 'directory', mode: '0755' } },
    { template: { src: 'settings.j2', dest: `${folder}/settings`, mode: '0644' } },
    { copy: { src: 'launcher', dest: `${folder}/launcher`, mode: '0755' } },
    { shell: 'echo {{ operation }} >> ~/tdp/history' },
    { stat: { path: `${folder}/settings` } },
    { file: { path: `${folder}/current`, src: 'settings', state: 'link' } },
  ]
  return writeYaml([{ hosts, gather_facts: true, gather_subset: FACTS, vars: { ...vars, operation }, tasks }])
}

function writeTree(root: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), text)
  }
}

/** A collection with one host, in the group `worker`. */
export function generatedSite(outline: Outline, files: Record<string, string> = {}): Site {
  return {
    hosts: ['worker-01'],
    write(folder) {
      const root = join(folder, 'collection')
      writeTree(root, { ...collectionFiles(outline), ...files, 'hosts.ini': '[worker]\nworker-01\n' })
      return { root, sources: [join(root, 'hosts.ini')] }
    },
  }
}

const tinySite = generatedSite(
  { hdfs_datanode_config: { after: [], hosts: 'worker' } },
  {
    ...STAND_IN_FILES,
    'playbooks/hdfs_datanode_config.yml': standIn('hdfs_datanode_config', 'worker'),
    'tdp_vars_defaults/hdfs/hdfs_datanode.yml': 'heap: 1g\n',
  },
)

const coreSite: Site = {
  hosts: ['master-01', 'master-02', 'master-03', 'worker-01', 'worker-02', 'worker-03', 'edge-01'],
  write(folder) {
    const root = writeCorpusCollection('tdp-collection', folder)
    const playbooks = Object.entries(corpusPlays('tdp-collection')).map(([operation, { plays }]) => {
      const { tdp_lib } = plays.find((play) => play.tdp_lib) ?? {}
      const text = standIn(operation, plays.map(({ hosts }) => hosts).join(':'), tdp_lib && { tdp_lib })
      return [`playbooks/${operation}.yml`, text]
    })
    const hosts = readFileSync(join(tdpCorpus, 'hosts.ini'), 'utf8').replace('ansible_connection=local', '')
    writeTree(root, { ...STAND_IN_FILES, ...Object.fromEntries(playbooks), 'hosts.ini': hosts })
    return { root, sources: [join(root, 'hosts.ini'), join(root, 'topology.ini')] }
  },
}

/** The DAG, topology and variables of tdp-collection, with a stand-in for each playbook. */
export function tdpSite(size: Size): Site {
  if (size === 'tiny') return tinySite
  if (existsSync(tdpCorpus)) return coreSite
  console.error(`This benchmark needs the corpus in ${tdpCorpus}. Only --tiny runs without it.`)
  process.exit(2)
}

/** In place of tdp-collection's inventory plugin, and cheaper than it. */
async function writeVariables(call: Call, clusterId: number, path: string): Promise<void> {
  const files = new Map<string, Mapping>()
  for (const { file } of (await call('variables.list', { clusterId })).files)
    files.set(file, parseVariables((await call('variables.reveal', { clusterId, file })).text, file))
  const merged = [...files.keys()].map((file) => [
    `tdp_auto_${stemOf(file)}`,
    effectiveValues(file, (layer) => files.get(layer) ?? {}),
  ])
  writeFileSync(path, toAnsibleJson({ all: { vars: Object.fromEntries(merged) } }))
}

export async function createCluster(call: Call, site: Site, folder: string): Promise<SiteCluster> {
  const { root, sources } = site.write(folder)
  const { id: bundleId } = await call('bundles.load', { path: root })
  const { id: clusterId } = await call('tdp.create', { name: 'bench', bundleIds: [bundleId], sources })
  const playbookOf = ({ operation }: PlanRow): string => join(root, 'playbooks', `${operation}.yml`)
  const rowsOf: SiteCluster['rowsOf'] = async (selection) =>
    (await call('tdp.rows', { clusterId, selection })).operations.filter((row) => existsSync(playbookOf(row)))
  return {
    clusterId,
    rowsOf,
    async workOf(selection) {
      const variables = join(folder, 'variables.json')
      await writeVariables(call, clusterId, variables)
      const inventory = [...sources, variables].map((source) => `--inventory=${source}`)
      return {
        launch: { request: { kind: 'operations', clusterId, selection } },
        commands: (await rowsOf(selection)).map((row) => [
          playbookOf(row),
          ...inventory,
          ...(row.host ? [`--limit=${row.host}`] : []),
        ]),
      }
    },
  }
}
