import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { Refusal, type Problem } from '../../../shared/problem.ts'
import { isMapping, lookUp, type Mapping, type Value } from '../../../shared/value.ts'
import { readYamlFile } from '../../formats/yaml/read.ts'
import type { BundleFolder, BundleLoader } from '../loader.ts'
import type { PlaybookFolder } from './model.ts'
import { describePlaybook, isPlaybook } from './plays.ts'

const YAML_FILE = /\.ya?ml$/
const HOLDS_NO_PLAYBOOKS = /(?:^|\/)(?:\.[^/]+|roles|group_vars|host_vars|ansible_collections|molecule|templates)\//
const PLAY_KEY = /(?:^|[\s{,"'.])(?:hosts|import_playbook)["']?\s*:/
const FIRST_CONTENT = /^(?!---|%)[ \t]*([^\s#])/m
const CHANGES_INVENTORY = /\b(?:add_host|group_by)\b/
const ADCM_KEYS = ['actions', 'components', 'config', 'type', 'version']
const INVENTORY_SOURCE =
  /^(?:inventories\/[^/.][^/]*|inventory(?=\/|$)|(?:hosts|inventory|production|staging)(?:\.ini|\.ya?ml)?$)/

function textOf({ root }: BundleFolder, path: string): string {
  const file = join(root, path)
  const isFile = statSync(file, { throwIfNoEntry: false })?.isFile()
  return isFile ? new TextDecoder().decode(readFileSync(file)).replaceAll('\r', '') : ''
}

/** The text is searched, not parsed, so that a broken playbook is still found. */
function candidatesIn(folder: BundleFolder): string[] {
  return folder.files.filter((path) => {
    if (!YAML_FILE.test(path) || HOLDS_NO_PLAYBOOKS.test(path)) return false
    const text = textOf(folder, path)
    return PLAY_KEY.test(text) && /[-[]/.test(FIRST_CONTENT.exec(text)?.[1] ?? '')
  })
}

function parse({ root }: BundleFolder, file: string): { value: Value } | { problems: Problem[] } {
  try {
    return readYamlFile(join(root, file), { file, dialect: 'ansible' })
  } catch (error) {
    if (error instanceof Refusal) return error
    throw error
  }
}

/** A `config.yml` at the top is a project's own only if it plainly holds plays, tasks or variables. */
function isBrokenAdcmDefinition(folder: BundleFolder, path: string): boolean {
  if (!/^config\.ya?ml$/.test(path) || textOf(folder, path).startsWith('$ANSIBLE_VAULT')) return false
  const parsed = parse(folder, path)
  if ('problems' in parsed) return true
  const entries = [parsed.value].flat()
  if (entries.length === 0 || !entries.every(isMapping)) return true
  const marks = (entry: Mapping): number => ADCM_KEYS.filter((key) => lookUp(entry, key) !== undefined).length
  return entries.some((entry) => marks(entry) >= (Array.isArray(parsed.value) ? 1 : 2))
}

function readPlaybooks(folder: BundleFolder): { files: Map<string, Mapping[] | null>; problems: Problem[] } {
  const files = new Map<string, Mapping[] | null>()
  const problems: Problem[] = []
  for (const path of candidatesIn(folder)) {
    const parsed = parse(folder, path)
    if ('problems' in parsed) {
      files.set(path, null)
      problems.push(...parsed.problems)
    } else if (isPlaybook(parsed.value)) files.set(path, parsed.value)
  }
  return { files, problems }
}

/** Any Ansible project. */
export const playbooksLoader: BundleLoader<PlaybookFolder> = {
  kind: 'playbooks',
  recognises: (folder) =>
    !folder.files.some((path) => isBrokenAdcmDefinition(folder, path)) && candidatesIn(folder).length > 0,
  read(folder) {
    const { files, problems } = readPlaybooks(folder)
    if (![...files.values()].some(Boolean))
      throw new Refusal('invalid', `${folder.name} holds no playbook that can be read.`, problems)
    const changesInventory = folder.files.some(
      (path) => YAML_FILE.test(path) && CHANGES_INVENTORY.test(textOf(folder, path)),
    )
    const sources = folder.files.flatMap((path) => (files.has(path) ? [] : (INVENTORY_SOURCE.exec(path) ?? [])))
    return {
      name: folder.name,
      displayName: folder.name,
      description: '',
      version: '',
      edition: '',
      definition: {
        playbooks: [...files.keys()].map((path) => describePlaybook(files, path, changesInventory)),
        inventories: [...new Set(sources)].filter((path) => !/\/(?:group|host)_vars$/.test(path)),
      },
      prototypes: [],
      warnings: problems,
    }
  },
}
