import { Refusal } from '../../../shared/problem.ts'
import { entriesOf, isMapping, keyText, lookUp, mappingOf, sameValue } from '../../../shared/value.ts'
import type { Entry, Mapping, Value } from '../../../shared/value.ts'
import { readYaml } from '../../formats/yaml/read.ts'

/** Keys hold dots, so a path is a list. */
export type KeyPath = readonly string[]

/** The values of variable files, by `service/name.yml`. An absent file is empty. */
export type ValuesOf = (file: string) => Mapping

/** What every other file inherits from, weakest first. */
const BASE_FILES = ['all/all.yml', 'tdp-cluster/tdp-cluster.yml', 'hadoop/hadoop.yml']

export function pathText(path: KeyPath): string {
  return path.join(' › ')
}

export function serviceOf(file: string): string {
  return file.slice(0, file.indexOf('/'))
}

export function stemOf(file: string): string {
  return file.slice(file.indexOf('/') + 1, -'.yml'.length)
}

/** The file that holds the variables of a service, or of a `service_component`. */
export function fileOf(entity: string): string {
  return `${entity.split('_')[0]}/${entity}.yml`
}

/** The file named like the folder of this one. */
export function serviceFileOf(file: string): string {
  return `${serviceOf(file)}/${serviceOf(file)}.yml`
}

/** The files that are merged to give this one's effective values, weakest first. */
export function layersOf(file: string): string[] {
  if (BASE_FILES.includes(file)) return BASE_FILES.slice(0, BASE_FILES.indexOf(file) + 1)
  return [...new Set([file, serviceFileOf(file), ...BASE_FILES.toReversed()])].toReversed()
}

export function parseVariables(text: string | null | undefined, file: string): Mapping {
  const value = readYaml(text ?? '', { file, dialect: 'ansible' }).value ?? {}
  if (isMapping(value)) return value
  const remedy = text?.startsWith('$ANSIBLE_VAULT')
    ? 'Decrypt the file, and encrypt single values with !vault.'
    : 'Write each variable as "name: value".'
  const message = 'The file does not hold a mapping of variables.'
  throw new Refusal('invalid', `${file}: ${message}`, [{ file, line: 1, message, remedy }])
}

/** Mappings merge, and anything else is replaced. Keys keep their places, and new ones go last. */
export function mergeValues(weak: Mapping, strong: Mapping): Mapping {
  const laidOver = entriesOf(strong).map(([key, item]): Entry => {
    const below = lookUp(weak, key)
    return [key, isMapping(below) && isMapping(item) ? mergeValues(below, item) : item]
  })
  return mappingOf([...entriesOf(weak), ...laidOver])
}

export function effectiveValues(file: string, valuesOf: ValuesOf): Mapping {
  return layersOf(file).map(valuesOf).reduce(mergeValues)
}

export function keysOf(...mappings: Mapping[]): Value[] {
  return entriesOf(mappingOf(mappings.flatMap(entriesOf))).map(([key]) => key)
}

/** Absent values are equal too. The order of keys counts, since templates render mappings in order. */
export function unchanged(before: Value | undefined, after: Value | undefined): boolean {
  return before === undefined || after === undefined ? before === after : sameValue(before, after, true)
}

/** The deepest keys whose values differ. The order of a file's own top-level keys means nothing. */
export function changedPaths(before: Mapping, after: Mapping): KeyPath[] {
  return keysOf(before, after).flatMap((key) => {
    const [old, now] = [lookUp(before, key), lookUp(after, key)]
    if (unchanged(old, now)) return []
    const inside = isMapping(old) && isMapping(now) ? changedPaths(old, now) : []
    return (inside.length > 0 ? inside : [[]]).map((path) => [keyText(key), ...path])
  })
}

export function valueAt(subject: Value | undefined, [step, ...rest]: KeyPath): Value | undefined {
  if (step === undefined) return subject
  if (Array.isArray(subject)) return valueAt(subject[Number(step)], rest)
  if (!isMapping(subject)) return undefined
  return valueAt(lookUp(subject, step) ?? entriesOf(subject).find(([key]) => keyText(key) === step)?.[1], rest)
}

export function isTemplate(text: string): boolean {
  return /\{[{%]/.test(text)
}
