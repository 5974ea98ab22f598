import { readdirSync, statSync } from 'node:fs'
import { extname, join } from 'node:path'
import { Refusal } from '../../../shared/problem.ts'
import { isMapping } from '../../../shared/value.ts'
import { byCodePoint } from '../../../shared/words.ts'
import { refuse, type InventoryBuilder } from './builder.ts'
import { pathOfFile, type Inventory, type Owner, type VariableFile } from './model.ts'
import { YAML_EXTENSIONS, onDisk, readData, readSourceFile } from './source-file.ts'
import type { VaultPasswords } from './vault-texts.ts'

type Found = Pick<VariableFile, 'owner' | 'suffix'>

export function isFolder(path: string): boolean {
  return onDisk(() => statSync(path, { throwIfNoEntry: false }))?.isDirectory() ?? false
}

export function visibleEntries(folder: string): string[] {
  return onDisk(() => readdirSync(folder))
    .filter((name) => !name.startsWith('.') && !name.endsWith('~'))
    .sort(byCodePoint)
}

/** The files below a folder, each as `/name` or `/folder/name`. */
function filesBelow(folder: string): string[] {
  return visibleEntries(folder).flatMap((name) => {
    if (!isFolder(join(folder, name))) return YAML_EXTENSIONS.includes(extname(name)) ? [`/${name}`] : []
    return extname(name) ? [] : filesBelow(join(folder, name)).map((path) => `/${name}${path}`)
  })
}

/** Of `web`, `web.yml`, `web.yaml` and `web.json`, Ansible reads only the first that exists. */
function findFiles(root: string, type: Owner['type'], known: ReadonlySet<string>): Found[] {
  const folder = join(root, `${type}_vars`)
  const entries = new Set(isFolder(folder) ? visibleEntries(folder) : [])
  const names = [...entries].flatMap((entry) => {
    if (known.has(entry)) return [entry]
    return YAML_EXTENSIONS.includes(extname(entry)) ? [entry.slice(0, entry.length - extname(entry).length)] : []
  })
  return [...new Set(names)].flatMap((name) => {
    const extension = YAML_EXTENSIONS.find((candidate) => entries.has(name + candidate))!
    const path = join(folder, name + extension)
    const suffixes = isFolder(path) ? filesBelow(path) : ['']
    return suffixes.map((suffix) => ({ owner: { type, name }, suffix: extension + suffix }))
  })
}

function readVariables(path: string, passwords: VaultPasswords): Pick<VariableFile, 'vars' | 'vaultText'> {
  const { text, ...encrypted } = readSourceFile(path, passwords)
  const vars = readData(text, path).value ?? {}
  if (isMapping(vars)) return { vars, ...encrypted }
  return refuse('A variables file must be a mapping.', 'Write each variable as "name: value", not as name=value.')
}

/** The `group_vars/` and `host_vars/` of each source folder, weakest first. */
export function readVariableFiles(
  builder: InventoryBuilder,
  inventory: Inventory,
  roots: readonly string[],
  passwords: VaultPasswords,
): VariableFile[] {
  const known = {
    group: new Set(inventory.groups.map(({ name }) => name)),
    host: new Set(inventory.hosts.map(({ name }) => name)),
  }

  function read(root: string, found: Found): Omit<VariableFile, 'folder'> | undefined {
    const path = (builder.source = join(root, pathOfFile(found)))
    const load = (): Omit<VariableFile, 'folder'> => ({ ...found, ...readVariables(path, passwords) })
    if (known[found.owner.type].has(found.owner.name)) return builder.attempt(load)
    // Ansible opens such a file only if a play creates its owner, so a fault in it must not stop the import.
    try {
      return load()
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      const message = `Left out, since it is for no known ${found.owner.type} and cannot be read. ${error.message}`
      return void builder.warnings.push({ file: path, message })
    }
  }

  function readFolder(root: string): Omit<VariableFile, 'folder'>[] {
    builder.source = root
    const found = builder.attempt(() => [
      ...findFiles(root, 'group', known.group),
      ...findFiles(root, 'host', known.host),
    ])
    return (found ?? []).flatMap((file) => read(root, file) ?? [])
  }

  return roots
    .map(readFolder)
    .filter((files) => files.length > 0)
    .flatMap((files, folder) => files.map((file) => ({ ...file, folder })))
}
