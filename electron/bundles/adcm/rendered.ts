import type { Parameter } from '../../../shared/parameters.ts'
import type { Mapping, Value } from '../../../shared/value.ts'
import { readConfig } from './grammar/config.ts'
import { Field } from './grammar/field.ts'
import { Reading } from './grammar/reading.ts'
import { readScripts } from './grammar/scripts.ts'
import type { Action, Prototype, ScriptEntry, Template } from './model.ts'

interface Rendering {
  /** The bundle's folder. */
  root: string
  template: Template
}

interface ScriptsRendering extends Rendering {
  owner: Pick<Prototype, 'type' | 'contractVersion'>
  action: Pick<Action, 'allowToTerminate' | 'mappingRules'>
  /** The action is an upgrade's. */
  upgrade?: boolean
}

/** Lines of the output are not lines of the template, so problems name the entry and key instead. */
function readOutput<Result>(output: Value, { root, template }: Rendering, read: (field: Field) => Result): Result {
  const reading = new Reading(root)
  const result = read(new Field(output ?? [], { reading, file: template.path }))
  reading.refuseIfAny(`The output of ${template.path} is not valid.`)
  return result
}

/** What a scripts template rendered, held to the grammar of static scripts. Throws a `Refusal` with all problems. */
export function readRenderedScripts(output: Value, rendering: ScriptsRendering): ScriptEntry[] {
  const { owner, upgrade, action } = rendering
  const hcAcl = action.mappingRules.length > 0 ? action.mappingRules : undefined
  const context = { owner, upgrade, rendered: true, allowToTerminate: action.allowToTerminate, hcAcl }
  return readOutput(output, rendering, (field) => readScripts(field, context))
}

/** What a config template rendered, held to the grammar of static forms. Throws a `Refusal` with all problems. */
export function readRenderedConfig(output: Value, rendering: Rendering): Parameter[] {
  return readOutput(output, rendering, (field) => readConfig(field, 'rendered'))
}

/** The params of an internal script as `read` understands them. They name no files, so any root will do. */
export function readScriptParams<Params>(params: Mapping, read: (field: Field) => Params | undefined): Params {
  const reading = new Reading('.')
  const result = read(new Field(params, { reading, file: 'params' }))
  reading.refuseIfAny("The script's params are not valid.")
  return result!
}
