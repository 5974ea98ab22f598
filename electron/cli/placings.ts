import { InvalidArgumentError } from 'commander'
import type { MappingDelta } from '../../shared/model.ts'
import { findHosts, findNamed } from './find-object.ts'
import type { Terminal } from './terminal.ts'

/** `SERVICE.COMPONENT=HOSTS`, as written on the command line. */
export interface Placing {
  component: string
  hosts: string
}

export function collectPlacing(text: string, earlier: Placing[] = []): Placing[] {
  const [, component, hosts] = /^([^=]+)=(.*)$/s.exec(text) ?? []
  if (component === undefined || hosts === undefined)
    throw new InvalidArgumentError('Write SERVICE.COMPONENT=HOST,HOST.')
  return [...earlier, { component, hosts }]
}

export async function deltaOf(
  { call }: Terminal,
  clusterId: number,
  verb: 'set' | 'add' | 'remove',
  placings: Placing[],
): Promise<MappingDelta> {
  const { components } = await call('mapping.get', { clusterId })
  const delta: MappingDelta = { add: [], remove: [] }
  for (const [name, lists] of Map.groupBy(placings, ({ component }) => component)) {
    const { id: componentId, hostIds } = findNamed(components, ({ key }) => key, name, 'component')
    const hosts = await findHosts(
      call,
      lists.map((list) => list.hosts),
      clusterId,
    )
    const named = new Set(hosts.map(({ id }) => id))
    const leaving = { set: new Set(hostIds).difference(named), add: [], remove: named }[verb]
    for (const hostId of leaving) delta.remove.push({ componentId, hostId })
    if (verb !== 'remove') for (const hostId of named) delta.add.push({ componentId, hostId })
  }
  return delta
}
