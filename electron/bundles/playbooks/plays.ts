import { dirname, join } from 'node:path'
import { isMapping, keyText, lookUp, numberOf, type Mapping, type Value } from '../../../shared/value.ts'
import type { Playbook, VariablePrompt } from './model.ts'

const IMPORT_KEYS = ['import_playbook', 'ansible.builtin.import_playbook', 'ansible.legacy.import_playbook']
const TEMPLATE = /\{[{%]/

/** The entries of each playbook by its path. Null for one that cannot be read. */
export type PlaybookFiles = Pick<ReadonlyMap<string, Mapping[] | null>, 'get'>

function importOf(entry: Mapping): Value | undefined {
  return IMPORT_KEYS.map((key) => lookUp(entry, key)).find((target) => target !== undefined)
}

export function isPlaybook(document: Value): document is Mapping[] {
  if (!Array.isArray(document) || !document.every(isMapping)) return false
  return document.some((entry) => lookUp(entry, 'hosts') !== undefined || importOf(entry) !== undefined)
}

/** With those of imported playbooks. A null stands for plays that cannot be known. */
function playsOf(files: PlaybookFiles, path: string, seen = new Set<string>()): (Mapping | null)[] {
  if (seen.has(path)) return []
  seen.add(path)
  return (files.get(path) ?? [null]).flatMap((entry) => {
    const target = entry ? importOf(entry) : undefined
    return target === undefined ? [entry] : playsOf(files, join(dirname(path), keyText(target).trim()), seen)
  })
}

function patternsOf(play: Mapping | null): string[] | null {
  const terms = [play && (lookUp(play, 'hosts') ?? null)].flat()
  return terms.every((term) => typeof term === 'string' && !TEMPLATE.test(term)) ? (terms as string[]) : null
}

/** As Python prints it, since Ansible turns every answer into text. */
function textOf(subject: Value | undefined): string | null {
  if (subject === undefined || subject === null) return null
  return subject === true ? 'True' : subject === false ? 'False' : keyText(subject)
}

function promptOf(entry: Mapping): VariablePrompt[] {
  const text = (key: string): string | null => textOf(lookUp(entry, key))
  const [name, algorithm] = [text('name'), text('encrypt')]
  if (name === null) return []
  const saltSize = numberOf(lookUp(entry, 'salt_size') ?? null) ?? null
  return [
    {
      name,
      label: text('prompt')?.trim() || name,
      private: Boolean(lookUp(entry, 'private') ?? true),
      confirm: Boolean(lookUp(entry, 'confirm')),
      default: text('default'),
      hash: algorithm ? { algorithm, salt: text('salt'), saltSize } : null,
    },
  ]
}

export function describePlaybook(files: PlaybookFiles, path: string, changesInventory: boolean): Playbook {
  const plays = playsOf(files, path)
  const known = plays.filter((play) => play !== null)
  const patterns = plays.map(patternsOf)
  const prompts = known.flatMap((play) => [lookUp(play, 'vars_prompt')].flat().filter(isMapping).flatMap(promptOf))
  return {
    path,
    title: textOf(known[0] && lookUp(known[0], 'name')) ?? '',
    patterns: !changesInventory && patterns.every((terms) => terms !== null) ? patterns : null,
    prompts: [...Map.groupBy(prompts, ({ name }) => name).values()].map(([first]) => first!),
  }
}
