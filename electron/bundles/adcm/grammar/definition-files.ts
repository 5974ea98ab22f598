import { join } from 'node:path'
import { isMapping } from '../../../../shared/value.ts'
import { readYamlFile } from '../../../formats/yaml/read.ts'
import { Field } from './field.ts'
import { locateFile } from './files.ts'
import type { Reading } from './reading.ts'

/** Every `config.yaml` and `config.yml` counts, at any depth. */
export function isDefinitionFile(path: string): boolean {
  return /(?:^|\/)config\.ya?ml$/.test(path)
}

/** The definitions in one file; undefined if it cannot be read at all. */
export function readDefinitionFile(reading: Reading, file: string): Field[] | undefined {
  if (locateFile(reading.root, file) !== 'inside') {
    reading.add({
      file,
      message: 'This does not lead to a file in the bundle.',
      remedy: 'Replace it with the file itself.',
    })
    return undefined
  }
  const document = reading.attempt(() => readYamlFile(join(reading.root, file), { file, dialect: 'adcm' }))
  if (!document) return undefined
  const top = new Field(document.value, { reading, file, lineOf: document.lineOf })
  return (Array.isArray(top.value) ? top.items() : [top]).filter((definition) => {
    if (isMapping(definition.value) && ['type', 'version'].some((key) => definition.get(key).written)) return true
    definition.report(
      'This is not a definition with a "type", a "name" and a "version".',
      'Every config.yaml and config.yml in a bundle is read as a definition file, so rename one that is something else.',
    )
    return false
  })
}
