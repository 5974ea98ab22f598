import { isUtf8 } from 'node:buffer'
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { join, posix } from 'node:path'
import { checkTemplate } from '../../../formats/jinja/index.ts'
import type { Template } from '../model.ts'
import type { Field } from './field.ts'

const MAX_TEXT_BYTES = 10_000_000
const KEEP_INSIDE = 'Keep the file in the bundle. Name it from the bundle root, or with "./" from this file.'

/** The path from the bundle root. A leading `./` starts at the folder of the file that holds the field. */
export function readPath(field: Field): string | undefined {
  const written = field.text()
  if (written === undefined) return undefined
  const path = posix.join(written.startsWith('./') ? posix.dirname(field.source.file) : '', written)
  if (!/^(?:\/|\.\.)/.test(written) && !/^\.\.(?:\/|$)/.test(path)) return path
  return field.report(`The path "${written}" leads outside the bundle.`, KEEP_INSIDE)
}

export function locateFile(root: string, path: string): 'inside' | 'outside' | 'missing' {
  const file = join(root, path)
  if (!existsSync(file) || !statSync(file).isFile()) return 'missing'
  return realpathSync(file).startsWith(`${root}/`) ? 'inside' : 'outside'
}

/** As `readPath`, for a file that must exist. */
export function readFilePath(field: Field): string | undefined {
  const path = readPath(field)
  if (path === undefined) return undefined
  const { reading } = field.source
  switch (reading.once(`place ${path}`, () => locateFile(reading.root, path))) {
    case 'inside':
      return path
    case 'outside':
      return field.report(`The file "${path}" is a link that leads outside the bundle.`, KEEP_INSIDE)
    case 'missing':
      return field.report(
        `The bundle has no file "${path}".`,
        'Add it, or correct the path: "./" starts at the folder of this file, anything else at the bundle root.',
      )
  }
}

export function readTextFile(field: Field): { path: string; text: string } | undefined {
  const path = readFilePath(field)
  if (path === undefined) return undefined
  const file = join(field.source.reading.root, path)
  if (statSync(file).size > MAX_TEXT_BYTES) {
    return field.report(
      `The file "${path}" is larger than ${MAX_TEXT_BYTES / 1e6} MB.`,
      'Let a playbook copy it instead.',
    )
  }
  const bytes = readFileSync(file)
  if (!isUtf8(bytes)) return field.report(`The file "${path}" is not UTF-8 text.`, 'Save it as UTF-8.')
  return { path, text: new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n') }
}

/** A path to a Jinja template, whose syntax is checked. */
export function readJinjaTemplate(field: Field): Template | undefined {
  const path = readFilePath(field.filled())
  if (path === undefined) return undefined
  const { reading } = field.source
  for (const problem of reading.once(`template ${path}`, () => checkTemplate({ root: reading.root, path }))) {
    reading.add(problem)
  }
  return { engine: 'jinja2', path }
}

export function readTemplate(field: Field): Template | undefined {
  if (!field.has(['file', 'engine'])) return undefined
  const file = field.get('file')
  field.get('engine').has(['type'])
  const engine = field.get('engine').get('type').oneOf(['jinja2', 'python'])
  if (!engine || !file.has(engine === 'python' ? ['path', 'entrypoint'] : ['path'])) return undefined
  if (engine === 'jinja2') return readJinjaTemplate(file.get('path'))
  return { engine, path: readFilePath(file.get('path')) ?? '', entrypoint: file.get('entrypoint').text() ?? '' }
}
