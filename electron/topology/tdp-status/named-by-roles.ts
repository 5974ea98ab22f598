import { globSync, readFileSync, statSync } from 'node:fs'
import { dirname, join, normalize } from 'node:path'
import { Refusal } from '../../../shared/problem.ts'
import { entriesOf, isMapping, keyText, lookUp, type Value } from '../../../shared/value.ts'
import { PLAYBOOKS_FOLDER } from '../../bundles/tdp/model.ts'
import { readYaml } from '../../formats/yaml/read.ts'

const LARGEST_SOURCE = 1_000_000
const INCLUDES_ROLE = /(?:^|\.)(?:import|include)_role$/

/** What a playbook may use, judged from its text and that of its roles and files. Nothing is run. */
export interface Usage {
  words: ReadonlySet<string>
  /** What it passes to the `resolve` action, which picks the variable file. */
  nodeNames: ReadonlySet<string>
}

interface References {
  roles: Set<string>
  paths: Set<string>
  nodeNames: Set<string>
}

export function wordsOf(text: string): string[] {
  return text.match(/[a-z_]\w*/gi) ?? []
}

function collectReferences(subject: Value, key: string, found: References): void {
  if (Array.isArray(subject)) return subject.forEach((item) => collectReferences(item, key, found))
  if (key === 'roles' || key === 'dependencies' || INCLUDES_ROLE.test(key)) {
    const name = isMapping(subject) ? (lookUp(subject, 'role') ?? lookUp(subject, 'name')) : subject
    if (typeof name === 'string') found.roles.add(/\bname=(\S+)/.exec(name)?.[1] ?? name)
  }
  if (typeof subject === 'string') {
    if (key === 'node_name') found.nodeNames.add(subject)
    else if (/^[\w./-]{1,200}\.\w+$/.test(subject)) found.paths.add(subject)
  } else if (isMapping(subject)) {
    for (const [name, item] of entriesOf(subject)) collectReferences(item, keyText(name), found)
  }
}

function referencesIn(file: string, text: string): References {
  const found: References = { roles: new Set(), paths: new Set(), nodeNames: new Set() }
  try {
    if (/\.ya?ml$/.test(file)) collectReferences(readYaml(text, { dialect: 'ansible' }).value, '', found)
  } catch (error) {
    // A template may be named .yml without being YAML. Its words still count.
    if (!(error instanceof Refusal)) throw error
  }
  return found
}

/** In `namespace.collection.hdfs.namenode` the role is `roles/hdfs/namenode`. */
function filesOfRole(roots: readonly string[], name: string): string[] {
  const parts = name.split('.')
  const folder = (parts.length > 2 ? parts.slice(2) : parts).join('/')
  return roots.flatMap((root) => {
    const cwd = join(root, 'roles', folder)
    return globSync('{tasks,handlers,templates,defaults,vars,meta}/**', { cwd }).map((path) => join(cwd, path))
  })
}

function readSource(path: string): string | undefined {
  try {
    const stats = statSync(path)
    return stats.isFile() && stats.size <= LARGEST_SOURCE ? readFileSync(path, 'utf8') : undefined
  } catch {
    // Most candidates are guesses, and name no file.
    return undefined
  }
}

function scan(roots: readonly string[], playbook: string): Usage {
  const [words, nodeNames, files] = [new Set<string>(), new Set<string>(), new Set([playbook])]
  for (const file of files) {
    const text = readSource(file)
    if (text === undefined) continue
    for (const word of wordsOf(text)) words.add(word)
    const found = referencesIn(file, text)
    for (const name of found.nodeNames) nodeNames.add(name)
    for (const role of found.roles) for (const path of filesOfRole(roots, role)) files.add(path)
    const folders = [dirname(file), join(dirname(playbook), 'templates')]
    for (const path of folders.flatMap((folder) => [...found.paths].map((name) => join(folder, name)))) {
      if (roots.some((root) => path.startsWith(normalize(`${root}/`)))) files.add(path)
    }
  }
  return { words, nodeNames }
}

/** A loaded collection never changes, so an answer holds for good. */
const known = new Map<string, Usage>()

export function usageOf(roots: readonly string[], collection: number, operation: string): Usage {
  const key = JSON.stringify([roots, collection, operation])
  if (!known.has(key)) known.set(key, scan(roots, join(roots[collection]!, PLAYBOOKS_FOLDER, `${operation}.yml`)))
  return known.get(key)!
}
