import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ErrorObject, ValidateFunction } from 'ajv'
import { messageOf, refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { entriesOf, isMapping, keyText, kindOf, numberOf, type Value } from '../../../shared/value.ts'
import { readYaml } from '../../formats/yaml/read.ts'
import { normalised, type Edits, type Texts } from './files.ts'
import { isTemplate, mergeValues, parseVariables, pathText, serviceFileOf, serviceOf, valueAt } from './values.ts'

export interface Schemas {
  /** What the schemas of the files' services find wrong. */
  check: (texts: Texts) => Problem[]
  /** Refuses edits that add a violation. Those already there do not stand in the way of mending another. */
  refuseViolations: (current: Texts, edits: Edits) => void
  /** The schemas met so far that could not be used. */
  warnings: Problem[]
}

function plainJson(subject: Value): unknown {
  if (Array.isArray(subject)) return subject.map(plainJson)
  if (isMapping(subject)) {
    return Object.fromEntries(entriesOf(subject).map(([key, item]) => [keyText(key), plainJson(item)]))
  }
  return typeof subject === 'object' && subject !== null ? (numberOf(subject) ?? keyText(subject)) : subject
}

/** Only Ansible can tell what a template or an encrypted value will be. */
function isOpaque(subject: Value | undefined): boolean {
  return typeof subject === 'string' ? isTemplate(subject) : subject !== undefined && kindOf(subject) === 'vault'
}

function describeError({ message, params }: ErrorObject): string {
  const detail: unknown = params.allowedValues ?? params.additionalProperty
  return `The schema says that it ${message}${detail === undefined ? '' : `: ${JSON.stringify(detail)}`}.`
}

function violations(validate: ValidateFunction, texts: Texts, file: string): Problem[] {
  const own = parseVariables(texts[file], file)
  const serviceFile = serviceFileOf(file)
  const merged = mergeValues(parseVariables(texts[serviceFile], serviceFile), own)
  if (validate(plainJson(merged))) return []
  const { lineOf } = readYaml(texts[file]!, { dialect: 'ansible' })
  return validate.errors!.flatMap((error) => {
    const steps = error.instancePath.split('/').slice(1)
    const path = steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))
    // What a component only inherits is reported once, for the service's file.
    if (isOpaque(valueAt(merged, path)) || valueAt(own, path) === undefined) return []
    return [{ file, line: lineOf(path), field: pathText(path) || undefined, message: describeError(error) }]
  })
}

export async function loadSchemas(roots: readonly string[]): Promise<Schemas> {
  // Once bundled, a CommonJS module that is imported lazily has only a default export.
  const { default: Ajv2020 } = await import('ajv/dist/2020.js')
  const warnings: Problem[] = []
  const compiled = new Map<string, ValidateFunction[]>()

  function compile(root: string, service: string): ValidateFunction[] {
    const file = `tdp_vars_schema/${service}.json`
    if (!existsSync(join(root, file))) return []
    try {
      const schema = JSON.parse(normalised(readFileSync(join(root, file), 'utf8'))) as object
      return [new Ajv2020({ allErrors: true, strict: false, validateFormats: false }).compile(schema)]
    } catch (error) {
      warnings.push({ file, message: `This schema is not applied: ${messageOf(error)}` })
      return []
    }
  }

  function validatorsOf(service: string): ValidateFunction[] {
    const validators = compiled.get(service) ?? roots.flatMap((root) => compile(root, service))
    compiled.set(service, validators)
    return validators
  }

  const check = (texts: Texts, files = Object.keys(texts)): Problem[] =>
    files.flatMap((file) => validatorsOf(serviceOf(file)).flatMap((validate) => violations(validate, texts, file)))

  function refuseViolations(current: Texts, edits: Edits): void {
    const services = new Set(Object.keys(edits).map(serviceOf))
    const checkEdited = (texts: Texts): Problem[] =>
      check(
        texts,
        Object.keys(texts).filter((file) => services.has(serviceOf(file))),
      )
    const identity = ({ file, field, message }: Problem): string => `${file} ${field} ${message}`
    const known = new Set(checkEdited(current).map(identity))
    const emptied = Object.entries(edits).map(([file, text]): [string, string] => [file, text ?? ''])
    const added = checkEdited({ ...current, ...Object.fromEntries(emptied) }).filter((one) => !known.has(identity(one)))
    refuseIfAny(added, "Nothing was saved: the variables do not satisfy the collection's schema.")
  }

  return { check, refuseViolations, warnings }
}
