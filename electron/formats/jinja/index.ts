import { type Problem, Refusal } from '../../../shared/problem.ts'
import type { Mapping, Value } from '../../../shared/value.ts'
import { readYaml } from '../yaml/read.ts'
import { located, templateRefusal } from './fault.ts'
import { withinLimits } from './limits.ts'
import { type TemplateFile, TemplateLoader } from './loader.ts'
import { render } from './renderer.ts'
import { Shield } from './shield.ts'

export type { TemplateFile }

function orRefusal<T>(work: () => T): T | Refusal {
  try {
    return work()
  } catch (error) {
    if (error instanceof Refusal) return error
    throw error
  }
}

/** What keeps the file from being read or parsed. Runs nothing. */
export function checkTemplate(file: TemplateFile): Problem[] {
  const template = orRefusal(() => new TemplateLoader(file).main())
  return template instanceof Refusal ? template.problems : []
}

/**
 * Reads with all data hidden, which fixes the structure. Then prefers a reading that shows empty strings and indented
 * lines, as PyYAML would see them, if it has that structure.
 */
function readShielded(shield: Shield): Value | Refusal {
  const read = (text: string): Value | Refusal => orRefusal(() => readYaml(text).value)
  let guarded = read(shield.hide())
  // An empty string may stand where no text can, such as on a line of its own.
  if (guarded instanceof Refusal) guarded = read(shield.hide({ emptyStrings: true, indentedLines: false }))
  if (guarded instanceof Refusal) return guarded
  for (const exposure of shield.exposures()) {
    const exposed = read(shield.hide(exposure))
    if (!(exposed instanceof Refusal) && shield.sameStructure(guarded, exposed)) return shield.restore(exposed)
  }
  return shield.restore(guarded)
}

/**
 * Renders the file and reads the output as YAML, whose structure no string of the context can change. A string in
 * which the context wrote `{{`, `{%` or `{#` comes back as `unsafe`. Throws a `Refusal` that gives the file and line.
 */
export function renderYamlTemplate({ context, ...file }: TemplateFile & { context: Mapping }): Value {
  const output = render(file, context)
  const wholeFile = { file: file.path }
  return located(
    () => wholeFile,
    () =>
      withinLimits(() => {
        const shield = new Shield(output.text())
        const value = readShielded(shield)
        if (!(value instanceof Refusal)) return value
        const { line = 1, message, remedy } = value.problems[0] ?? { message: value.message }
        const place = output.placeOf(line) ?? wholeFile
        throw templateRefusal({ ...place, message: `In the rendered text: ${shield.masked(message)}`, remedy })
      }),
  )
}
