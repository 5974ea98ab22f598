import { entriesOf, isMapping, keyText, lookUp, type Mapping, type Value } from '../../../shared/value.ts'
import type { YamlDocument } from '../yaml/read.ts'
import { refuse, type InventoryBuilder } from './builder.ts'
import { UNGROUPED } from './model.ts'

const SECTIONS = ['hosts', 'children', 'vars']

function nameOf(key: Value, type: string): string {
  if (typeof key === 'string' && key !== '') return key
  return refuse(`The ${type} name ${keyText(key)} is not text.`, 'Put quotes around it.')
}

function hostVariables(host: string, vars: Value): Mapping {
  if (isMapping(vars)) return vars
  if (!vars || (Array.isArray(vars) && vars.length === 0)) return {}
  return refuse(`The variables of ${host} are not a mapping.`, 'Write each as "name: value" on a line below the host.')
}

/** Reads Ansible's YAML layout, which JSON sources share. */
export function readYamlInventory(builder: InventoryBuilder, { value, lineOf }: YamlDocument): void {
  const at = (path: string[], work: () => void): void => builder.attempt(work, () => lineOf(path))
  const skip = (path: string[], message: string): void =>
    void builder.warnings.push({ file: builder.source, line: lineOf(path), message })

  function readSection(group: string, section: string, content: Value, path: string[]): void {
    if (!SECTIONS.includes(section)) {
      return skip(path, `"${section}" in the group ${group} is skipped: a group has only hosts, children and vars.`)
    }
    if (content === null) return
    const members = typeof content === 'string' ? { [content]: null } : content
    if (!isMapping(members)) {
      refuse(`"${section}" of the group ${group} is not a mapping.`, 'Write "name:" on each line, with no dash.')
    }
    if (section === 'vars') return builder.setGroupVariables(group, members)
    for (const [key, member] of entriesOf(members)) {
      const place = [...path, keyText(key)]
      at(place, () => {
        if (section === 'hosts') builder.addHosts(nameOf(key, 'host'), group, hostVariables(keyText(key), member))
        else if (readGroup(nameOf(key, 'group'), member, place)) builder.addChild(group, keyText(key))
      })
    }
  }

  function readGroup(name: string, definition: Value, path: string[]): boolean {
    if (definition !== null && !isMapping(definition)) {
      skip(path, `"${name}" is skipped: a group is a mapping of hosts, children and vars.`)
      return false
    }
    builder.addGroup(name)
    for (const [key, content] of entriesOf(definition ?? {})) {
      const place = [...path, keyText(key)]
      at(place, () => readSection(name, keyText(key), content, place))
    }
    return true
  }

  if (value === null) return
  if (!isMapping(value)) refuse('An inventory in YAML or JSON is a mapping of groups.', 'Start it with "all:".')
  for (const [key, definition] of entriesOf(value)) {
    at([keyText(key)], () => readGroup(nameOf(key, 'group'), definition, [keyText(key)]))
  }
}

/** Reads what `ansible-inventory --list --export` prints. */
export function readListing(builder: InventoryBuilder, listing: Mapping): void {
  const groups = entriesOf(listing).filter(([name]) => name !== '_meta') as [string, Mapping][]
  for (const [name, { hosts = [], children = [], vars = {} }] of groups) {
    builder.setGroupVariables(name, vars as Mapping)
    for (const host of hosts as Value[]) builder.addHost(keyText(host), name, {})
    for (const child of children as Value[]) builder.addChild(name, builder.addGroup(keyText(child)).name)
  }
  const hostVars = (lookUp(listing, '_meta') as Mapping | undefined)?.hostvars ?? {}
  for (const [host, vars] of entriesOf(hostVars as Mapping)) builder.addHost(keyText(host), UNGROUPED, vars as Mapping)
}
