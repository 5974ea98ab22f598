import type { ValueChange } from '../../../../shared/parameters.ts'
import type { Field } from './field.ts'
import { hasParams, readDistinct, readFilledName, readValueChanges, someItems } from './script-values.ts'

interface WantedPlacements {
  component: string
  hosts: string[]
}

export interface WantedService {
  name: string
  parameters: ValueChange[]
  placements: WantedPlacements[]
}

function readPlacements(field: Field): WantedPlacements | undefined {
  if (!field.has(['component', 'hosts'])) return undefined
  const component = readFilledName(field.get('component'))
  const hosts = someItems(field.get('hosts')).flatMap((host) => readFilledName(host) ?? [])
  return component === undefined ? undefined : { component, hosts }
}

function readService(field: Field): WantedService | undefined {
  if (!field.has(['name'], ['config_changes', 'hc_changes'])) return undefined
  const name = readFilledName(field.get('name'))
  const parameters = readValueChanges(field.get('config_changes').items())
  const placements = field
    .get('hc_changes')
    .items()
    .flatMap((item) => readPlacements(item) ?? [])
  return name === undefined ? undefined : { name, parameters, placements }
}

export function readServiceManage(params: Field): WantedService[] {
  if (!hasParams(params) || !params.has(['operation', 'services'])) return []
  params.get('operation').oneOf(['add'])
  return readDistinct(someItems(params.get('services')), readService, ({ name }) => name, 'service')
}
