import type { EffectiveValue } from '../../../shared/contract/tdp-variables.ts'
import { entriesOf, isMapping, keyText, type Mapping, type Value } from '../../../shared/value.ts'
import { shownValue } from './passwords.ts'
import { effectiveValues, layersOf, pathText, valueAt, type KeyPath, type ValuesOf } from './values.ts'

function leavesOf(mapping: Mapping, above: KeyPath): [KeyPath, Value][] {
  return entriesOf(mapping).flatMap(([key, item]): [KeyPath, Value][] => {
    const path = [...above, keyText(key)]
    return isMapping(item) && entriesOf(item).length > 0 ? leavesOf(item, path) : [[path, item]]
  })
}

/** Each value that a file's service or component gets, with the file that decides it and those that it outranks. */
export function explainValues(file: string, valuesOf: ValuesOf): EffectiveValue[] {
  const strongestFirst = layersOf(file).toReversed()
  return leavesOf(effectiveValues(file, valuesOf), []).map(([path, value]) => {
    const [origin, ...overrides] = strongestFirst.filter((layer) => valueAt(valuesOf(layer), path) !== undefined)
    return { key: pathText(path), value: shownValue(path, value), file: origin!, overrides }
  })
}
