import { existsSync, readdirSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { Refusal, refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { entriesOf, isMapping, keyText, lookUp, type Mapping, type Value } from '../../../shared/value.ts'
import { byCodePoint } from '../../../shared/words.ts'
import { readYamlFile, type YamlPath } from '../../formats/yaml/read.ts'
import {
  DAG_FOLDER,
  DEFAULTS_FOLDER,
  PLAYBOOKS_FOLDER,
  type DagEntry,
  type Playbook,
  type TdpCollection,
} from './model.ts'
import { nameFault } from './names.ts'

const NAME_REMEDY = 'Name it SERVICE_ACTION or SERVICE_COMPONENT_ACTION.'

export interface CollectionReading {
  collection: TdpCollection
  version: string
  description: string
  warnings: Problem[]
}

interface Source {
  file: string
  value: Value
  lineOf: (path: YamlPath) => number
  /** Notes a problem, and gives nothing for the caller to collect. */
  fault: (path: YamlPath, message: string, remedy?: string) => []
}

function at(subject: Value | undefined, key: string): Value | undefined {
  return isMapping(subject) ? lookUp(subject, key) : undefined
}

function isTexts(subject: Value | undefined): subject is string[] {
  return Array.isArray(subject) && subject.every((item) => typeof item === 'string')
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false
}

function readEntries({ file, value, lineOf, fault }: Source): DagEntry[] {
  if (!Array.isArray(value)) return fault([], 'A DAG file is a list of operations.', 'Add one, or delete the file.')
  return value.flatMap((item, index) => {
    const [name, dependsOn, noop] = [at(item, 'name'), at(item, 'depends_on') ?? [], at(item, 'noop')]
    if (typeof name !== 'string') return fault([index], 'This operation has no name.', NAME_REMEDY)
    const badName = nameFault(name)
    if (badName) return fault([index, 'name'], badName, NAME_REMEDY)
    if (!isTexts(dependsOn)) return fault([index, 'depends_on'], `depends_on of ${name} is not a list of names.`)
    return { name, dependsOn, flaggedNoop: noop === true, file, line: lineOf([index]) }
  })
}

function readCanLimit(play: Value, index: number, { fault }: Source): boolean[] {
  const [settings, path] = [at(at(play, 'vars'), 'tdp_lib') ?? {}, [index, 'vars', 'tdp_lib']]
  if (!isMapping(settings)) return fault(path, 'tdp_lib is not a mapping.')
  return entriesOf(settings).flatMap(([key, value]) => {
    if (key !== 'can_limit') return fault(path, `tdp_lib has no key ${keyText(key)}.`, 'Its only key is can_limit.')
    return typeof value === 'boolean' ? value : fault([...path, key], 'can_limit is neither true nor false.')
  })
}

function readPlaybook(source: Source, warnings: Problem[]): Playbook[] {
  const { file, value, fault } = source
  const name = basename(file, '.yml')
  const badName = nameFault(name)
  if (badName) return fault([], badName, `${NAME_REMEDY} Other playbooks belong in a subfolder.`)
  if (!Array.isArray(value) || value.length === 0) return fault([], 'A playbook is a list of one or more plays.')
  const patterns = value.flatMap((play, index) => {
    const hosts = [at(play, 'hosts') ?? null].flat()
    if (isTexts(hosts)) return [hosts]
    return fault(
      [index],
      'This play names no hosts.',
      'Give every play a pattern; import_playbook cannot be used here.',
    )
  })
  const limits = value.flatMap((play, index) => readCanLimit(play, index, source))
  if (limits.includes(true) && limits.includes(false))
    warnings.push({ file, message: `The plays of ${name} disagree on can_limit, so it cannot be limited.` })
  return [{ name, patterns, canLimit: !limits.includes(false) }]
}

class CollectionFiles {
  readonly problems: Problem[] = []
  readonly #root: string

  constructor(root: string) {
    this.#root = root
  }

  /** Nothing if the file is absent or unreadable. */
  read(file: string): Source[] {
    if (!existsSync(join(this.#root, file))) return []
    try {
      const { value, lineOf } = readYamlFile(join(this.#root, file), { file, dialect: 'ansible' })
      const fault: Source['fault'] = (path, message, remedy) => {
        this.problems.push({ file, line: lineOf(path), message, remedy })
        return []
      }
      return [{ file, value, lineOf, fault }]
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      this.problems.push(...error.problems)
      return []
    }
  }

  readFolder(folder: string): Source[] {
    return readdirSync(join(this.#root, folder), { withFileTypes: true })
      .filter((entry) => entry.name.endsWith('.yml') && !entry.name.startsWith('.') && !entry.isDirectory())
      .map(({ name }) => `${folder}/${name}`)
      .sort(byCodePoint)
      .flatMap((file) => this.read(file))
  }

  /** A collection that `ansible-galaxy` installed has a manifest in place of its `galaxy.yml`. */
  identity(): Mapping {
    const found = this.read('galaxy.yml')[0]?.value ?? at(this.read('MANIFEST.json')[0]?.value, 'collection_info')
    return isMapping(found) ? found : {}
  }
}

function textAt(subject: Value | undefined, key: string): string {
  return keyText(at(subject, key) ?? '')
}

/** Reads what plans are made of, and runs no code. Dependencies are checked once the collections are merged. */
export function readCollection(root: string, name: string): CollectionReading {
  if (!isFolder(root)) throw new Refusal('not-found', `There is no folder at ${root}.`)
  const missing = [DAG_FOLDER, PLAYBOOKS_FOLDER, DEFAULTS_FOLDER].filter((folder) => !isFolder(join(root, folder)))
  refuseIfAny(
    missing.map((folder) => ({ message: `It has no folder ${folder}.`, remedy: 'Create it, even if it stays empty.' })),
    `${name} is not a TDP collection.`,
  )
  const [files, warnings] = [new CollectionFiles(root), [] as Problem[]]
  const identity = files.identity()
  const galaxyName = `${textAt(identity, 'namespace')}.${textAt(identity, 'name')}`
  const collection = {
    name,
    galaxyName: /^\w+\.\w+$/.test(galaxyName) ? galaxyName : null,
    requiresAnsible: textAt(files.read('meta/runtime.yml')[0]?.value, 'requires_ansible') || null,
    entries: files.readFolder(DAG_FOLDER).flatMap(readEntries),
    playbooks: files.readFolder(PLAYBOOKS_FOLDER).flatMap((source) => readPlaybook(source, warnings)),
  }
  refuseIfAny(files.problems, `The collection ${name} cannot be read.`)
  return { collection, version: textAt(identity, 'version'), description: textAt(identity, 'description'), warnings }
}
