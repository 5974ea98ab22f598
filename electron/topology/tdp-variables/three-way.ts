import type { DefaultsConflict } from '../../../shared/contract/tdp-variables.ts'
import { isMapping, keyText, lookUp, mappingOf, type Entry, type Mapping, type Value } from '../../../shared/value.ts'
import { patchYaml } from '../../formats/yaml/patch.ts'
import type { Edits, Texts } from './files.ts'
import { shownValue } from './passwords.ts'
import { keysOf, parseVariables, pathText, unchanged, type KeyPath } from './values.ts'

type Side = Value | undefined

/** The defaults as they were last merged in, the cluster's variables, and the defaults as they are now. */
export interface Sides<Content> {
  former: Content
  yours: Content
  newer: Content
}

type Settle = (path: KeyPath, sides: Sides<Side>) => Side

function mergeMappings({ former, yours, newer }: Sides<Mapping>, path: KeyPath, settle: Settle): Mapping {
  const entries = keysOf(yours, newer).flatMap((key): Entry[] => {
    const sides = { former: lookUp(former, key), yours: lookUp(yours, key), newer: lookUp(newer, key) }
    const merged = mergeSides(sides, [...path, keyText(key)], settle)
    return merged === undefined ? [] : [[key, merged]]
  })
  return mappingOf(entries)
}

function mergeSides(sides: Sides<Side>, path: KeyPath, settle: Settle): Side {
  const { former, yours, newer } = sides
  if (unchanged(former, newer) || unchanged(yours, newer)) return yours
  if (unchanged(former, yours)) return newer
  if (!isMapping(yours) || !isMapping(newer)) return settle(path, sides)
  return mergeMappings({ former: isMapping(former) ? former : {}, yours, newer }, path, settle)
}

/** Brings in what changed in the defaults. In a conflict the operator's value stays, unless its id is in `takeNewer`. */
export function mergeNewerDefaults(
  texts: Sides<Texts>,
  takeNewer: ReadonlySet<string>,
): { edits: Edits; conflicts: DefaultsConflict[] } {
  const conflicts: DefaultsConflict[] = []

  function mergeFile(file: string): string | null {
    const [former, yours, newer] = [texts.former[file], texts.yours[file], texts.newer[file]]
    if (former === newer) return yours ?? null
    if (former === yours) return newer ?? null
    const read = (text: string | undefined): Mapping => parseVariables(text, file)
    const merged = mergeMappings(
      { former: read(former), yours: read(yours), newer: read(newer) },
      [],
      (path, sides) => {
        const shown = (side: Side): string | null => (side === undefined ? null : shownValue(path, side))
        const key = pathText(path)
        const id = `${file}:${key}`
        conflicts.push({
          id,
          file,
          key,
          former: shown(sides.former),
          yours: shown(sides.yours),
          newer: shown(sides.newer),
        })
        return takeNewer.has(id) ? sides.newer : sides.yours
      },
    )
    return yours === undefined && keysOf(merged).length === 0 ? null : patchYaml(yours ?? '', merged)
  }

  const files = Object.keys({ ...texts.former, ...texts.newer })
  return { edits: Object.fromEntries(files.map((file) => [file, mergeFile(file)])), conflicts }
}
