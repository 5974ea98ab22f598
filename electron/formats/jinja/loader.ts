import { isUtf8 } from 'node:buffer'
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { fail, located, type Place } from './fault.ts'
import { filterNamed } from './library/filters.ts'
import { testNamed } from './library/tests.ts'
import { LIMITS, refuseOver } from './limits.ts'
import { JinjaParser } from './syntax/parser.ts'
import { JinjaTokenizer } from './syntax/tokenizer.ts'
import type { Body } from './syntax/tree.ts'

/** `path` is relative to `root`, the bundle's folder. */
export type TemplateFile = { root: string; path: string }
export type Template = { file: string; body: Body }

function readSource(path: string): string {
  refuseOver(LIMITS.fileBytes, statSync(path).size, 'bytes in a file')
  const bytes = readFileSync(path)
  return isUtf8(bytes) ? new TextDecoder().decode(bytes) : fail('The file is not UTF-8 text. Save it as UTF-8.')
}

function parse(file: string, source: string): Template {
  const tokenizer = new JinjaTokenizer(source)
  const parser = new JinjaParser(tokenizer)
  const placeOf = ({ lineno }: { lineno: number }): Place => ({ file, line: lineno + 1 })
  const body = located(
    () => placeOf(tokenizer),
    () => parser.parse(),
  )
  for (const use of parser.libraryUses) {
    located(
      () => placeOf(use),
      () => (use.kind === 'filter' ? filterNamed : testNamed)(use.name),
    )
  }
  return { file, body }
}

/** Reads a template and those that it names, from its own folder or else the bundle's, and never from outside. */
export class TemplateLoader {
  private readonly origin: TemplateFile
  private readonly found = new Map<string, Template | undefined>()

  constructor(origin: TemplateFile) {
    this.origin = origin
  }

  main(): Template {
    const { path } = this.origin
    return located(
      () => ({ file: path }),
      () => this.load(join(path)) ?? fail('The bundle has no such template file.'),
    )
  }

  find(name: string): Template | undefined {
    if (name.split('/').includes('..')) return undefined
    if (!this.found.has(name)) {
      this.found.set(name, this.load(join(dirname(this.origin.path), name)) ?? this.load(join('.', name)))
    }
    return this.found.get(name)
  }

  private load(file: string): Template | undefined {
    const path = join(this.origin.root, file)
    if (!existsSync(path) || !statSync(path).isFile()) return undefined
    if (!realpathSync(path).startsWith(realpathSync(this.origin.root) + sep)) return undefined
    return parse(
      file,
      located(
        () => ({ file }),
        () => readSource(path),
      ),
    )
  }
}
