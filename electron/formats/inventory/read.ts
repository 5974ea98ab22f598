import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, extname, join, resolve } from 'node:path'
import type { Problem } from '../../../shared/problem.ts'
import { isMapping, keyText, lookUp, type Mapping } from '../../../shared/value.ts'
import { InventoryBuilder } from './builder.ts'
import { readIni } from './ini.ts'
import { UNGROUPED, type Inventory } from './model.ts'
import { YAML_EXTENSIONS, onDisk, readData, readSourceFile } from './source-file.ts'
import { isFolder, readVariableFiles, visibleEntries } from './variable-files.ts'
import type { VaultPasswords } from './vault-texts.ts'
import { readListing, readYamlInventory } from './yaml.ts'

const TDP_PLUGINS = ['tosit.tdp.tdp_vars', 'tosit.tdp.inventory']
const NOT_A_SOURCE = /^(?:host_vars|group_vars|vars_plugins)$|\.(?:py[co]|swp|bak|rpm|md|txt|rst|orig|cfg|retry)$/
const FIRST_CONTENT = /^[ \t]*([^\s#].*)/m
const LOOKS_LIKE_YAML = /^(?:---|%YAML|\{|- |[^=[;#]+:(?:\s|$))/

/** A source that only Ansible can read, by running code. */
export interface DynamicSource {
  path: string
  /** The plugin that it names, or `script`. */
  plugin: string
  /** The files read before it, on which a plugin such as `constructed` builds. */
  earlier: string[]
}

export interface ReadOptions {
  vaultPasswords?: VaultPasswords
  /** Warns of an `ansible_group_priority` that is no number. For an inventory that Ansible will not be given. */
  toleratesBadPriority?: boolean
  /** Gives the output of `ansible-inventory --list --export`. Without it a dynamic source is refused. */
  listDynamic?: (source: DynamicSource) => Mapping
}

export interface InventoryReading {
  inventory: Inventory
  warnings: Problem[]
}

function filesOf(path: string): string[] {
  if (!isFolder(path)) return [path]
  return visibleEntries(path).flatMap((name) => (NOT_A_SOURCE.test(name) ? [] : filesOf(join(path, name))))
}

/** A static file that merely has its executable bit set, as on a Windows share, is no program. */
function isProgram(path: string): boolean {
  const stats = onDisk(() => statSync(path))
  if (!stats.isFile() || (stats.mode & 0o111) === 0) return false
  const start = onDisk(() => readFileSync(path)).toString('latin1', 0, 4)
  return start.startsWith('#!') || start === '\x7fELF'
}

class SourceReader {
  readonly builder = new InventoryBuilder()
  vaultText: string | undefined
  readonly #earlier: string[] = []
  readonly #options: ReadOptions

  constructor(options: ReadOptions) {
    this.#options = options
    this.builder.toleratesBadPriority = options.toleratesBadPriority ?? false
  }

  /** Returns the folder whose variable files apply. */
  readSource(source: string): string | undefined {
    const { builder } = this
    if (source.includes(',') && !existsSync(source)) {
      builder.source = source
      for (const entry of source.split(',')) if (entry.trim()) builder.addHosts(entry.trim(), UNGROUPED, {})
      return undefined
    }
    const path = (builder.source = resolve(source))
    for (const file of filesOf(path)) {
      builder.source = file
      builder.attempt(() => this.#readFile(file))
    }
    return isFolder(path) ? path : dirname(path)
  }

  #readFile(path: string): void {
    if (isProgram(path)) return this.#readDynamic(path, 'script')
    if (extname(path) === '.toml') return this.#readDynamic(path, 'toml')
    const { text, vaultText } = readSourceFile(path, this.#options.vaultPasswords ?? [])
    this.vaultText ??= vaultText
    if (YAML_EXTENSIONS.includes(extname(path)) && LOOKS_LIKE_YAML.test(FIRST_CONTENT.exec(text)?.[1] ?? '')) {
      const document = readData(text, path)
      const plugin = isMapping(document.value) && lookUp(document.value, 'plugin')
      if (plugin) return this.#readDynamic(path, keyText(plugin))
      readYamlInventory(this.builder, document)
    } else readIni(this.builder, text)
    this.#earlier.push(path)
  }

  #readDynamic(path: string, plugin: string): void {
    const { builder } = this
    const { listDynamic } = this.#options
    if (TDP_PLUGINS.includes(plugin)) {
      const message = 'This source only switches on TDP variables, which are kept apart from the inventory.'
      builder.warnings.push({ file: path, message })
    } else if (listDynamic) {
      readListing(builder, listDynamic({ path, plugin, earlier: [...this.#earlier] }))
      this.#earlier.push(path)
    } else {
      builder.problems.push({
        file: path,
        field: 'runDynamic',
        message: `This source ${plugin === 'script' ? 'is a program' : `needs Ansible's plugin ${plugin}`}, so reading it runs code.`,
        remedy: 'If you trust it, import it into a cluster and allow scripts and plugins to run.',
      })
    }
  }
}

/**
 * Reads files, folders and `host1,host2` lists in order, as `ansible -i … -i …` does. Where Ansible would warn and go on
 * with half an inventory, this refuses with every problem.
 */
export function readInventory(sources: readonly string[], options: ReadOptions = {}): InventoryReading {
  const reader = new SourceReader(options)
  const { builder } = reader
  const folders = sources.flatMap((source) => builder.attempt(() => reader.readSource(source)) ?? [])
  const inventory = builder.finish()
  // Ansible applies a folder once for each of its sources, so its last place is the one that counts.
  const roots = folders.filter((folder, index) => folders.lastIndexOf(folder) === index)
  const files = readVariableFiles(builder, inventory, roots, options.vaultPasswords ?? [])
  builder.refuseIfFaulty()
  const namesakes = inventory.hosts
    .filter(({ name }) => builder.hasGroup(name))
    .map(({ name, source }) => ({
      file: source,
      message: `${name} names both a host and a group, so a play for it runs on that host alone.`,
      remedy: 'Rename one of them.',
    }))
  return {
    inventory: { ...inventory, files, ...(reader.vaultText && { vaultText: reader.vaultText }) },
    warnings: [...builder.warnings, ...namesakes],
  }
}
