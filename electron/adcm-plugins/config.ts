import { z } from 'zod'
import { fieldsOf, valueOf } from '../../shared/form-fields.ts'
import { hasSwitch, isSecret, type Parameter } from '../../shared/parameters.ts'
import { Refusal } from '../../shared/problem.ts'
import { entriesOf, floatOf, isMapping, keyText, kindOf, mappingOf, numberOf, sameValue } from '../../shared/value.ts'
import type { Entry, Value } from '../../shared/value.ts'
import { editsOf } from '../bundles/parameters/changes.ts'
import { revisionNote, storableChanges } from '../internal-scripts/config-changes.ts'
import { readConfigs } from '../topology/config/current.ts'
import { changeConfig } from '../topology/config/object-config.ts'
import type { TopologyObject } from '../topology/objects.ts'
import { anyValue, filledText, flag } from './arguments.ts'
import { plugin, type PluginCall, type PluginResult } from './plugin.ts'
import { findLookupTarget, findTarget, lookupTarget, target } from './targets.ts'

const ONE_OF_TWO = 'Give one of "value" and "active".'

const effect = { value: anyValue.optional(), active: flag.optional() }
const hasOneEffect = ({ value, active }: Omit<Setting, 'key'>): boolean =>
  (value === undefined) !== (active === undefined)

interface Setting {
  key: string
  value?: Value
  active?: boolean
}

const configArguments = target.safeExtend({
  key: filledText.optional(),
  ...effect,
  parameters: z.array(z.strictObject({ key: filledText, ...effect }).refine(hasOneEffect, ONE_OF_TWO)).optional(),
})

function settingsIn({ key, value, active, parameters }: z.infer<typeof configArguments>): Setting[] {
  if (parameters) {
    if (key === undefined && value === undefined && active === undefined) return parameters
    throw new Refusal('invalid', '"parameters" cannot go with "key", "value" or "active".')
  }
  if (key === undefined) throw new Refusal('invalid', 'Give "key" or "parameters".')
  if (!hasOneEffect({ value, active })) throw new Refusal('invalid', ONE_OF_TWO)
  return [{ key, value, active }]
}

/** As Python's `int` and `float` convert a number of the other kind. */
function castNumber({ type }: Parameter, subject: Value): Value {
  const number = numberOf(subject)
  if (number === undefined || !Number.isFinite(number) || kindOf(subject) === type) return subject
  if (type === 'integer') return Math.trunc(number)
  return type === 'float' ? floatOf(number) : subject
}

function textsIn(subject: Value): string[] {
  if (subject === null) return []
  return isMapping(subject) ? entriesOf(subject).flatMap(([, item]) => textsIn(item)) : [keyText(subject)]
}

/** Returns whether anything differed. A map whose keys come in another order does not. */
function applySettings(call: PluginCall, object: TopologyObject, settings: Setting[]): boolean {
  const { parameters = [], values = new Map() } = readConfigs(call.store, [object.id]).get(object.id) ?? {}
  const fields = new Map(fieldsOf(parameters).map((field) => [field.path, field]))
  const changes = settings.map(({ key, value = null, active }) => {
    const field = fields.get(key)
    if (field && active !== undefined && !hasSwitch(field.parameter))
      throw new Refusal('invalid', `${key} is not an activatable group, so it takes no "active".`)
    return { key, value: active ?? value }
  })
  const differing = [...editsOf(parameters, storableChanges(changes))].flatMap(([key, given]) => {
    const field = fields.get(key)
    if (!field) return [{ key, value: given }]
    if (isSecret(field.parameter)) call.addSecrets(textsIn(given))
    const value = castNumber(field.parameter, given)
    return sameValue(value, castNumber(field.parameter, valueOf(field, values))) ? [] : [{ key, value }]
  })
  return differing.length > 0 && changeConfig(call.store, object, differing, revisionNote(call)).changed
}

function configure(call: PluginCall, object: TopologyObject, given: Setting[]): PluginResult {
  // ADCM's own name for a key outside groups ends in a slash. Of a repeated key the last one counts.
  const byKey = new Map(given.map((setting) => [setting.key.replace(/\/$/, ''), setting]))
  const settings = [...byKey].map(([key, setting]) => ({ ...setting, key }))
  const sent = settings.flatMap(({ key, value }): Entry[] => (value === undefined ? [] : [[key, value]]))
  return { changed: applySettings(call, object, settings), value: sent.length === 1 ? sent[0]![1] : mappingOf(sent) }
}

export const config = plugin(configArguments, (call, given) =>
  configure(call, findTarget(call, given), settingsIn(given)),
)

export const configLookup = plugin(
  lookupTarget.extend({ key: filledText, value: anyValue }),
  (call, { key, value, ...given }) => configure(call, findLookupTarget(call, given), [{ key, value }]),
)
