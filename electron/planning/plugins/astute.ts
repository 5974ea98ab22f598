import type { FlatValues } from '../../../shared/form-fields.ts'
import { isSecret } from '../../../shared/parameters.ts'
import type { Platform } from '../../../shared/plugins.ts'
import { mappingOf, type Entry, type Mapping, type Value } from '../../../shared/value.ts'
import type { FuelPlugin, Setting } from '../../bundles/fuel/model.ts'
import { writeYaml } from '../../formats/yaml/write.ts'
import type { Node, Nodes } from './nodes.ts'
import type { Astute } from './state.ts'

export interface Configured {
  plugin: FuelPlugin
  values: FlatValues
}

/** Groups that Ansible gives every inventory. */
const NO_ROLES = ['all', 'ungrouped']

function valueFor({ name, type }: Setting, value: Value | undefined): Value {
  if (type === 'secretfile' && value) return { name, content: value }
  return value ?? (type === 'boolean' ? false : type === 'list' ? [] : '')
}

function sectionOf({ plugin, values }: Configured): Entry {
  const metadata = { enabled: true, label: plugin.title, plugin_version: plugin.version }
  const settings = plugin.settings.map((setting): Entry => [setting.name, valueFor(setting, values.get(setting.name))])
  return [plugin.name, mappingOf([['metadata', metadata], ...settings])]
}

function secretsOf({ plugin, values }: Configured): string[] {
  return plugin.settings.filter(isSecret).flatMap(({ name }) => {
    const value = values.get(name)
    return typeof value === 'string' && value !== '' ? [value] : []
  })
}

function identityOf({ id, name }: Node): Mapping {
  return { uid: String(id), fqdn: name }
}

function rolesOf({ roles }: Node): string[] {
  return roles.filter((role) => !NO_ROLES.includes(role))
}

/** As in Fuel, `nodes` has an entry for each role of each host, and a plugin's settings stand under its name. */
export function astuteOf(clusterId: number, platform: Platform, { all }: Nodes, plugins: Configured[]): Astute {
  const cluster = {
    deployment_id: clusterId,
    fuel_version: platform.version,
    nodes: all.flatMap((node) => rolesOf(node).map((role) => ({ ...identityOf(node), name: node.name, role }))),
    plugins: plugins.map(({ plugin }) => plugin.name),
  }
  return {
    common: writeYaml(mappingOf([...Object.entries(cluster), ...plugins.map(sectionOf)])),
    byHost: all.map((node) => [node.name, writeYaml({ ...identityOf(node), roles: rolesOf(node) })]),
    secrets: plugins.flatMap(secretsOf),
  }
}
