import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { entriesOf, lookUp, mappingOf, type Mapping } from '../../../shared/value.ts'
import type { Script } from '../../bundles/adcm/model.ts'
import { readSetting, writeSetting } from '../../store/settings.ts'
import type { Store } from '../../store/store.ts'
import { clusterIdOf, type TopologyObject } from '../../topology/objects.ts'
import { ownerGroup } from './scope.ts'

/** ADCM's own settings under their usual names. Windlass has no URL, directory service or retention rule to tell of. */
const CONSOLE_SETTINGS: Mapping = {
  global: { adcm_url: null, verification_public_key: null, accept_only_verified_bundles: false },
  statistics_collection: null,
  google_oauth: { client_id: null, secret: null },
  yandex_oauth: { client_id: null, secret: null },
  audit_data_retention: null,
  ldap_integration: null,
  auth_policy: null,
}

export const NO_CONSUL: Mapping = { consul_url: null, consul_datacenter: null, consul_cacert_file: null }

export function consoleUuid(store: Store): string {
  const uuid = readSetting<string>(store, 'uuid')
  if (uuid) return uuid
  writeSetting(store, 'uuid', randomUUID())
  return consoleUuid(store)
}

export interface JobFacts {
  id: number
  owner: TopologyObject
  /** The host of a host action. */
  targetHostId: number | null
  actionName: string
  script: Script
  root: string
  privateDir: string
  verbose: boolean
  /** The launch form, converted; null without one. */
  config: Mapping | null
}

function contextIds(owner: TopologyObject): Mapping {
  const { id, type, parentId } = owner
  if (type === 'provider') return { provider_id: id }
  if (type === 'host') return { host_id: id, provider_id: parentId }
  const cluster = { cluster_id: clusterIdOf(owner) }
  if (type === 'cluster') return cluster
  return type === 'service' ? { ...cluster, service_id: id } : { ...cluster, service_id: parentId, component_id: id }
}

function ownerFacts(owner: TopologyObject): Mapping {
  const { type, name, clusterId, prototypeId } = owner
  return {
    ...contextIds(owner),
    ...(type !== 'cluster' && type !== 'provider' && { [`${type}_type_id`]: prototypeId }),
    ...(type === 'host' && { hostname: name }),
    ...(clusterId !== null && { cluster_id: clusterId }),
  }
}

function jobParams({ params }: Script, owner: TopologyObject): Mapping {
  const entries = entriesOf(params).filter(([key, item]) => key !== 'ansible_tags' || item)
  const gainsRules = owner.prototype!.contractVersion === '1.0' && lookUp(params, 'rules') === undefined
  return mappingOf(gainsRules ? [...entries, ['rules', []]] : entries)
}

export function scratchDirOf(privateDir: string): string {
  return join(privateDir, 'tmp')
}

/** ADCM's `config.json`. */
export function buildExtraVars(store: Store, job: JobFacts): Mapping {
  const { owner, script, root, privateDir } = job
  return {
    adcm: { uuid: consoleUuid(store), config: CONSOLE_SETTINGS },
    context: {
      type: owner.type,
      ...contextIds(owner),
      ...(job.targetHostId !== null && { host_id: job.targetHostId }),
    },
    env: {
      run_dir: privateDir,
      log_dir: privateDir,
      tmp_dir: scratchDirOf(privateDir),
      stack_dir: root,
      status_api_token: '',
      ...NO_CONSUL,
    },
    job: {
      id: job.id,
      action: job.actionName,
      job_name: script.name,
      command: script.name,
      script: script.script,
      playbook: join(root, script.script),
      verbose: job.verbose,
      hostgroup: ownerGroup(owner),
      ...ownerFacts(owner),
      params: jobParams(script, owner),
      ...(job.config && { config: job.config }),
    },
  }
}
