import { entriesOf, isMapping, keyText, kindOf, lookUp } from '../../../shared/value.ts'
import type { Mapping, Value, ValueKind } from '../../../shared/value.ts'

const MATCHES = new Map<Value | undefined, { kinds: ValueKind[]; noun: string; keys: string[] }>([
  ['string', { kinds: ['string'], noun: 'text', keys: [] }],
  ['int', { kinds: ['integer'], noun: 'an integer', keys: [] }],
  ['float', { kinds: ['float', 'integer'], noun: 'a number', keys: [] }],
  ['bool', { kinds: ['boolean'], noun: 'true or false', keys: [] }],
  ['list', { kinds: ['list'], noun: 'a list', keys: ['item'] }],
  ['dict', { kinds: ['mapping'], noun: 'a map', keys: ['items', 'required_items', 'default_item', 'invisible_items'] }],
])

/** What is wrong with the rules of a yspec file. */
export function checkYspec(rules: Value): string[] {
  if (!isMapping(rules)) return ['A yspec must be a map of named rules.']
  const faults = entriesOf(rules).flatMap(([name, rule]) =>
    checkRule(rule, rules).map((fault) => `The yspec rule "${keyText(name)}" ${fault}.`),
  )
  return lookUp(rules, 'root') === undefined ? ['A yspec needs a rule named "root".', ...faults] : faults
}

function checkRule(rule: Value, rules: Mapping): string[] {
  const match = isMapping(rule) && MATCHES.get(rule.match)
  if (!match) return [`needs a "match" that is one of ${[...MATCHES.keys()].map(String).join(', ')}`]
  const faults = Object.keys(rule)
    .filter((key) => key !== 'match' && !match.keys.includes(key))
    .map((key) => `cannot have the key "${key}"`)
  if (rule.match === 'list' && rule.item === undefined) faults.push('needs an "item"')
  if (rule.items !== undefined && !isMapping(rule.items)) faults.push('needs a map for "items"')
  for (const key of ['required_items', 'invisible_items']) {
    if (rule[key] !== undefined && !Array.isArray(rule[key])) faults.push(`needs a list for "${key}"`)
  }
  const members = isMapping(rule.items) ? entriesOf(rule.items).map(([, name]) => name) : []
  for (const name of [rule.item, rule.default_item, ...members]) {
    if (name === undefined || lookUp(rules, name) !== undefined) continue
    faults.push(`refers to the rule "${keyText(name)}", which does not exist`)
  }
  return faults
}

/** Where a value departs from rules that `checkYspec` has accepted. */
export function checkStructure(rules: Mapping, subject: Value, ruleName: Value = 'root', place = ''): string[] {
  const rule = lookUp(rules, ruleName) as Mapping
  const { kinds, noun } = MATCHES.get(rule.match)!
  const here = place === '' ? 'The value' : place
  if (!kinds.includes(kindOf(subject))) return [`${here} must be ${noun}.`]
  if (Array.isArray(subject)) {
    return subject.flatMap((item, index) => checkStructure(rules, item, rule.item, `${place}[${index}]`))
  }
  if (!isMapping(subject)) return []
  const missing = ((rule.required_items ?? []) as Value[])
    .filter((key) => lookUp(subject, key) === undefined)
    .map((key) => `${here} needs the key "${keyText(key)}".`)
  const wrong = entriesOf(subject).flatMap(([key, item]) => {
    const itemRule = lookUp((rule.items ?? {}) as Mapping, key) ?? rule.default_item
    if (itemRule === undefined) return [`${here} cannot have the key "${keyText(key)}".`]
    return checkStructure(rules, item, itemRule, place === '' ? keyText(key) : `${place}.${keyText(key)}`)
  })
  return [...missing, ...wrong]
}
