import { type Problem, Refusal } from '../../../shared/problem.ts'
import type { Mapping, Value } from '../../../shared/value.ts'

/** `path` is relative to `root`, the bundle's folder. */
export type TemplateFile = { root: string; path: string }

/** What keeps the file from being read or parsed. Runs nothing. */
export function checkTemplate({ path }: TemplateFile): Problem[] {
  return [{ file: path, message: 'Templates cannot be read yet.' }]
}

/** Renders the file and reads the output as YAML. Throws a `Refusal` that gives the file and line. */
export function renderYamlTemplate(template: TemplateFile & { context: Mapping }): Value {
  throw new Refusal('unavailable', 'Templates cannot be rendered yet.', checkTemplate(template))
}
