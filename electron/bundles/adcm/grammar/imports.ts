import type { Parameter } from '../../../../shared/parameters.ts'
import type { Import } from '../model.ts'
import { compareVersions } from '../versions.ts'
import { suggest, type Field } from './field.ts'
import { readVersionRange } from './version-range.ts'

function readConfigNames(fields: Field[], among: Parameter[], noun: string): string[] {
  const names = among.map(({ name }) => name)
  return fields.flatMap((field) => {
    const name = field.text()
    if (name !== undefined && !names.includes(name)) {
      field.report(`The configuration has no top-level ${noun} "${name}".`, suggest(name, names))
    }
    return name ?? []
  })
}

export function readExports(field: Field, config: Parameter[]): string[] {
  return readConfigNames(field.oneOrMany(), config, 'entry')
}

export function readImports(field: Field, config: Parameter[]): Import[] {
  const groups = config.filter(({ type }) => type === 'group')
  return field.entries().map((entry) => {
    entry.filled().has([], ['versions', 'required', 'multibind', 'default'])
    const versions = readVersionRange(entry.get('versions'))
    const { min, max } = versions
    if (min && max && compareVersions(min.version, max.version) > 0) {
      const remedy = 'Swap them. Quote a version such as "1.10", which is 1.1 as a number.'
      entry.get('versions').report(`The lowest version, ${min.version}, is above the highest, ${max.version}.`, remedy)
    }
    const required = entry.get('required').flag() ?? false
    const defaultGroups = readConfigNames(entry.get('default').items(), groups, 'group')
    if (required && defaultGroups.length > 0) entry.exclusive(['required', 'default'])
    const multibind = entry.get('multibind').flag() ?? false
    return { name: entry.keyField().text() ?? '', versions, required, multibind, defaultGroups }
  })
}
