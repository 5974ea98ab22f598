import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { Refusal, type Problem } from '../../../../shared/problem.ts'
import { readYaml, readYamlFile, type YamlDocument } from '../../../formats/yaml/read.ts'
import { Field } from '../../adcm/grammar/field.ts'
import { Reading } from '../../adcm/grammar/reading.ts'

/** YAML takes this star for an alias without a name, but Fuel's own documents wrote it so. */
const BARE_STAR = /(?<=\brole\s*:\s+)\*(?=\s*(?:$|[#,}]))/

interface Demands {
  required: boolean
  mayBeEmpty: boolean
}

/** One pass over a plugin's files. Warnings do not refuse it. */
export class PluginFiles extends Reading {
  readonly warnings: Problem[] = []

  /** A file that is absent or cannot be read gives a field with no value. */
  open(file: string, { required, mayBeEmpty }: Demands): Field {
    const path = join(this.root, file)
    const exists = existsSync(path) && statSync(path).isFile()
    if (!exists && required) this.add({ file, message: 'The file is missing.', remedy: 'Add it to the plugin.' })
    const document = exists ? this.attempt(() => this.#read(path, file)) : undefined
    const field = new Field(document?.value, { reading: this, file, lineOf: document?.lineOf })
    if (field.value === null && !mayBeEmpty) field.report('The file is empty.', 'Fill it in. An empty list is [].')
    return field
  }

  warn(field: Field, message: string, remedy: string): undefined {
    this.warnings.push(field.problem(message, remedy))
    return undefined
  }

  /** Only a line at which the parser stops is mended, so the same words inside a script stay as they are. */
  #read(path: string, file: string): YamlDocument {
    let lines: string[] | undefined
    for (;;) {
      try {
        return lines ? readYaml(lines.join('\n'), { file }) : readYamlFile(path, { file })
      } catch (error) {
        const line = error instanceof Refusal ? error.problems[0]?.line : undefined
        if (line === undefined) throw error
        lines ??= readFileSync(path, 'utf8').split(/\r\n?|\n/)
        if (!BARE_STAR.test(lines[line - 1] ?? '')) throw error
        lines[line - 1] = lines[line - 1]!.replace(BARE_STAR, "'*'")
        this.warnings.push({
          file,
          line,
          message: "A bare * is not valid YAML. Windlass reads it as '*', but other tools refuse it.",
          remedy: "Write role: '*'.",
        })
      }
    }
  }
}
