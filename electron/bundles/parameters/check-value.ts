import { hasSwitch, isEmpty, type Parameter } from '../../../shared/parameters.ts'
import { messageOf } from '../../../shared/problem.ts'
import { entriesOf, isMapping, keyText, kindOf, numberOf, sameValue, type Value } from '../../../shared/value.ts'
import { listed } from '../../../shared/words.ts'
import { compilePythonRegex } from '../../formats/python-regex.ts'
import { checkStructure } from './yspec.ts'

export function isVaultText(text: string): boolean {
  return text.startsWith('$ANSIBLE_VAULT;')
}

/**
 * What is wrong with one value, in sentences that never quote it, since it may be a secret. A strict variant is
 * checked against `candidates`, or without them against its inline source.
 */
export function checkValue(parameter: Parameter, subject: Value, candidates?: readonly string[]): string[] {
  if (parameter.type === 'group') return checkSwitch(parameter, subject)
  if (parameter.required && isEmpty(parameter, subject)) return ['A value is required.']
  if (subject === null) return []
  switch (parameter.type) {
    case 'boolean':
      return typeof subject === 'boolean' ? [] : ['The value must be true or false.']
    case 'integer':
    case 'float':
      return checkNumber(parameter, subject)
    case 'string':
    case 'text':
    case 'password':
    case 'secrettext':
      return typeof subject === 'string' ? checkPattern(parameter, subject) : ['The value must be text.']
    case 'file':
    case 'secretfile':
      if (typeof subject !== 'string') return ["The value must be the file's text."]
      return subject === '' ? ['The file is empty.'] : []
    case 'list':
      if (!Array.isArray(subject)) return ['The value must be a list.']
      return subject.flatMap((item, index) => (typeof item === 'string' ? [] : [`Item ${index + 1} must be text.`]))
    case 'map':
    case 'secretmap':
      if (!isMapping(subject)) return ['The value must be a map.']
      return entriesOf(subject).flatMap(([key, item]) =>
        typeof item === 'string' ? [] : [`The value of "${keyText(key)}" must be text.`],
      )
    case 'json':
      return []
    case 'structure':
      return checkStructure(parameter.yspec!, subject)
    case 'option':
      return checkChoice(subject, parameter.options?.map((option) => option.value) ?? [])
    case 'selection_group':
      return checkChoice(subject, parameter.subs?.map(({ name }) => name) ?? [])
    case 'variant':
      return checkVariant(parameter, subject, candidates)
  }
}

function checkSwitch(group: Parameter, subject: Value): string[] {
  if (!hasSwitch(group)) return ['This is a group without a switch, so only its members take values.']
  return typeof subject === 'boolean' ? [] : ["A group's switch must be true or false."]
}

function checkNumber({ type, min, max }: Parameter, subject: Value): string[] {
  const number = numberOf(subject)
  if (type === 'integer' && kindOf(subject) !== 'integer') return ['The value must be an integer.']
  if (number === undefined || Number.isNaN(number)) return ['The value must be a number.']
  if (min !== undefined && number < min) return [`The value must be at least ${min}.`]
  return max !== undefined && number > max ? [`The value must be at most ${max}.`] : []
}

function checkPattern({ pattern }: Parameter, text: string): string[] {
  if (pattern === undefined || text === '' || isVaultText(text)) return []
  try {
    return compilePythonRegex(pattern).search(text) ? [] : [`The value must match the pattern ${pattern}`]
  } catch (error) {
    return [messageOf(error)]
  }
}

function checkVariant({ source }: Parameter, subject: Value, candidates?: readonly string[]): string[] {
  if (typeof subject !== 'string') return ['The value must be text.']
  const offered = candidates ?? (source?.type === 'inline' ? source.values : undefined)
  return source?.strict && offered ? checkChoice(subject, offered) : []
}

function checkChoice(subject: Value, choices: readonly Value[]): string[] {
  const number = numberOf(subject)
  if (choices.some((choice) => sameValue(choice, subject) || (number !== undefined && numberOf(choice) === number))) {
    return []
  }
  if (choices.length === 0) return ['There is nothing to choose from at present.']
  return [`The value must be one of ${listed(choices.map(keyText))}.`]
}
