import type { Action, Upgrade, VersionRange } from '../model.ts'
import { readLaunchable } from './actions.ts'
import { readWording, type Field } from './field.ts'
import { readTemplate } from './files.ts'
import type { Owner } from './owner.ts'
import { readScripts } from './scripts.ts'
import { readStates } from './states.ts'
import { readVersionRange } from './version-range.ts'

const SCRIPTED_KEYS = ['masking', 'on_success', 'on_fail']
const KEYS = ['display_name', 'description', 'ui_options', 'from_edition', 'states', 'config', 'venv', 'scripts']

function readClosedRange(field: Field): VersionRange {
  for (const side of field.mapping() ? ['min', 'max'] : []) {
    if (field.get(side).given || field.get(`${side}_strict`).given) continue
    field.report(`The versions of an upgrade need "${side}" or "${side}_strict".`, 'Give both ends of the range.')
  }
  return readVersionRange(field)
}

function readUpgradeAction(field: Field, name: string, owner: Owner): Action | undefined {
  const launchable = readLaunchable(field, name, owner)
  field.exclusive(['scripts', 'scripts_template'])
  if (!field.get('scripts').given && !field.get('scripts_template').given) {
    for (const key of SCRIPTED_KEYS.filter((each) => field.get(each).written)) {
      field.get(key).report(`An upgrade has "${key}" only with scripts.`, 'Add "scripts", or use "states".')
    }
    return undefined
  }
  return {
    ...launchable,
    displayName: `Upgrade: ${launchable.displayName}`,
    scripts: readScripts(field.get('scripts'), { owner, upgrade: true, allowToTerminate: false }),
    scriptsTemplate: readTemplate(field.get('scripts_template')),
    mappingRules: [],
    allowToTerminate: false,
    hostAction: false,
    allowForActionHostGroup: false,
    allowInMaintenanceMode: false,
  }
}

function readUpgrade(field: Field, owner: Owner): Upgrade {
  const name = field.get('name').version() ?? ''
  const states = field.get('states').filled()
  states.has([], ['available', 'on_success', 'on_fail'])
  const from = field.get('from_edition')
  const editions = from.given ? from.oneOrMany().flatMap((edition) => edition.text() ?? []) : ['community']
  return {
    name,
    ...readWording(field, name),
    versions: readClosedRange(field.get('versions')),
    fromEditions: editions.includes('any') ? 'any' : editions,
    availableStates: readStates(states.get('available')) ?? [],
    stateOnSuccess: states.get('on_success').text() || undefined,
    action: readUpgradeAction(field, name, owner),
  }
}

export function readUpgrades(field: Field, owner: Owner): Upgrade[] {
  const optional = [...KEYS, ...(owner.type === 'cluster' ? ['scripts_template'] : []), ...SCRIPTED_KEYS]
  const scripted = new Set<string>()
  return field.items().flatMap((item) => {
    if (!item.has(['name', 'versions'], optional)) return []
    const upgrade = readUpgrade(item, owner)
    const { name, versions, fromEditions, availableStates, stateOnSuccess, action } = upgrade
    const identity = JSON.stringify([name, versions, fromEditions, availableStates, stateOnSuccess])
    if (action && scripted.has(identity)) {
      item.report(
        'An earlier upgrade has the same name, versions, editions and states.',
        'Remove or rename one of them.',
      )
    }
    if (action) scripted.add(identity)
    return upgrade
  })
}
