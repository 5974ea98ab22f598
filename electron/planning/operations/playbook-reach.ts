import { existsSync, globSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { Refusal } from '../../../shared/problem.ts'
import { entriesOf, isMapping, keyText, lookUp, type Mapping, type Value } from '../../../shared/value.ts'
import { readYamlFile } from '../../formats/yaml/read.ts'

const TASK_LISTS = ['pre_tasks', 'tasks', 'post_tasks', 'handlers', 'block', 'rescue', 'always']
const BUILT_IN = /^ansible\.(?:builtin|legacy)\./
const QUALIFIED = /^(\w+\.\w+)\.([\w.]+)$/
const QUALIFIED_FILTER = /\{\{[^}]*?\|\s*(\w+\.\w+)\.\w+/g

/** What a playbook uses, through its roles and task files. It is found by reading, so no code runs. */
export interface Reach {
  /** Each `delegate_to` as written. */
  delegates: Set<string>
  missingCollections: Set<string>
  missingRoles: Set<string>
  /** False if it includes tasks that only Ansible can name or find. */
  isWhole: boolean
}

export interface Library {
  /** The folder of the collection `namespace.name`, if it is installed. */
  collection: (name: string) => string | undefined
  roleFolders: string[]
  /** The tasks or plays of a file. */
  read: (path: string) => Value
}

export function isTemplate(text: string): boolean {
  return text.includes('{{') || text.includes('{%')
}

/** Ansible will report a file that cannot be read, and better than a guess here would. */
export function readTasks(path: string): Value {
  try {
    return readYamlFile(path, { dialect: 'ansible' }).value
  } catch (error) {
    if (error instanceof Refusal) return null
    throw error
  }
}

function listOf(subject: Value | undefined): Value[] {
  return Array.isArray(subject) ? subject : []
}

/** An argument of an include, given as a mapping, as `key=value` words or as a bare name. */
function argument(given: Value, key: string, bare = false): string | undefined {
  if (isMapping(given)) return lookUp(given, key) === undefined ? undefined : keyText(lookUp(given, key)!)
  const text = keyText(given)
  return new RegExp(`(?:^|\\s)${key}=(\\S+)`).exec(text)?.[1] ?? (bare ? text : undefined)
}

class Survey implements Reach {
  readonly delegates = new Set<string>()
  readonly missingCollections = new Set<string>()
  readonly missingRoles = new Set<string>()
  isWhole = true
  readonly #seen = new Set<string>()
  readonly #library: Library
  readonly #roleFolders: string[]

  constructor(playbook: string, library: Library) {
    this.#library = library
    this.#roleFolders = [
      ...['roles', '../roles', '.'].map((folder) => resolve(dirname(playbook), folder)),
      ...library.roleFolders,
    ]
    this.#file(playbook, dirname(playbook))
  }

  /** `home` is where relative names are also looked for: a role's `tasks/`, or the playbook's folder. */
  #file(path: string, home: string): void {
    if (this.#seen.has(path) || !existsSync(path)) return
    this.#seen.add(path)
    const content = this.#library.read(path)
    for (const [, name] of JSON.stringify(content).matchAll(QUALIFIED_FILTER)) this.#collection(name!)
    for (const item of [content].flat()) if (isMapping(item)) this.#item(item, path, home)
  }

  #item(item: Mapping, path: string, home: string): void {
    for (const [rawKey, value] of entriesOf(item)) {
      const key = keyText(rawKey).replace(BUILT_IN, '')
      if (key.startsWith('include') && isMapping(value) && lookUp(value, 'apply')) this.isWhole = false
      if (key === 'delegate_to') this.delegates.add(keyText(value))
      else if (key === 'local_action') this.delegates.add('localhost')
      else if (key === 'roles' || key === 'dependencies') for (const role of listOf(value)) this.#listedRole(role)
      else if (key === 'import_role' || key === 'include_role')
        this.#role(argument(value, 'name'), argument(value, 'tasks_from'))
      else if (/^(?:include|(?:import|include)_tasks)$/.test(key))
        this.#included(argument(value, 'file', true), path, home)
      else if (QUALIFIED.test(key)) this.#collection(QUALIFIED.exec(key)![1]!)
      else if (TASK_LISTS.includes(key))
        for (const task of listOf(value)) if (isMapping(task)) this.#item(task, path, home)
    }
  }

  #collection(name: string): string | undefined {
    const root = this.#library.collection(name)
    if (!root && !BUILT_IN.test(`${name}.`)) this.missingCollections.add(name)
    return root
  }

  #included(name: string | undefined, from: string, home: string): void {
    const isFound = name?.match(/\.ya?ml$/) && [dirname(from), home].some((cwd) => existsSync(resolve(cwd, name)))
    if (!isFound) this.isWhole = false
    this.#tasks(name, from, home)
  }

  /** A name that only Ansible can work out may be any file that fits the rest of it. */
  #tasks(name: string | undefined, from: string, home: string): void {
    if (name === undefined) return
    for (const cwd of new Set([dirname(from), home])) {
      const fitting = isTemplate(name) ? globSync(name.replace(/\{[{%].*[}%]\}/, '*'), { cwd }) : [name]
      for (const file of fitting) if (/\.ya?ml$/.test(file)) this.#file(resolve(cwd, file), home)
    }
  }

  #listedRole(role: Value): void {
    if (isMapping(role) && lookUp(role, 'delegate_to')) this.delegates.add(keyText(lookUp(role, 'delegate_to')!))
    this.#role(argument(role, 'role') ?? argument(role, 'name', true))
  }

  #role(name: string | undefined, entry = 'main'): void {
    if (name === undefined || isTemplate(name + entry)) this.isWhole = false
    if (name === undefined || isTemplate(name)) return
    const [, collection, inner] = QUALIFIED.exec(name) ?? []
    const root = collection && this.#collection(collection)
    if (collection && !root) return void (this.isWhole = false)
    const candidates = root
      ? [join(root, 'roles', ...inner!.split('.'))]
      : this.#roleFolders.map((folder) => resolve(folder, name))
    const folder = candidates.find((candidate) => existsSync(candidate))
    if (!folder) return void this.missingRoles.add(name)
    const home = join(folder, 'tasks')
    for (const file of ['../meta/main', '../handlers/main', entry])
      for (const extension of ['', '.yml', '.yaml']) this.#tasks(file + extension, join(home, 'main.yml'), home)
  }
}

export function reachOf(playbook: string, library: Library): Reach {
  return new Survey(playbook, library)
}

/** The hosts that a `delegate_to` can mean. Undefined if it could be any. */
export function delegateHosts(delegate: string, ofGroup: (name: string) => string[]): string[] | undefined {
  if (!isTemplate(delegate)) return [delegate]
  if (/^\{\{\s*inventory_hostname\s*\}\}$/.test(delegate)) return []
  const [, quoted, dotted] =
    /^\{\{\s*groups(?:\[["']([^"']+)["']\]|\.(\w+))\s*(?:\[-?\d+\]|\.\d+|\|\s*(?:first|last|random))\s*\}\}$/.exec(
      delegate,
    ) ?? []
  const group = quoted ?? dotted
  return group === undefined ? undefined : ofGroup(group)
}
