import { InvalidArgumentError, type Command } from 'commander'
import type { MappingDelta } from '../../../shared/model.ts'
import { counted, listed } from '../../../shared/words.ts'
import { findCluster, findHosts, findNamed } from '../find-object.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

interface Assignment {
  component: string
  hosts: string
}

function collectAssignment(text: string, earlier: Assignment[] = []): Assignment[] {
  const [, component, hosts] = /^([^=]+)=(.*)$/s.exec(text) ?? []
  if (component === undefined || hosts === undefined)
    throw new InvalidArgumentError('Write SERVICE.COMPONENT=HOST,HOST.')
  return [...earlier, { component, hosts }]
}

async function show(terminal: Terminal, cluster: string): Promise<void> {
  const { id: clusterId } = await findCluster(terminal.call, cluster)
  const { components, hosts } = await terminal.call('mapping.get', { clusterId })
  const violations = await terminal.call('mapping.check', { clusterId, delta: { add: [], remove: [] } })
  const names = new Map(hosts.map(({ id, name }) => [id, name]))
  const rows = components.map(({ key, rules, hostIds }) => ({
    component: key,
    rules,
    hosts: hostIds.map((id) => names.get(id)!),
  }))
  const text = table(
    rows,
    {
      component: (row) => row.component,
      hosts: (row) => listed(row.hosts) || '-',
      rules: (row) => row.rules.join('. '),
    },
    `${cluster} has no components. Add a service first.`,
  )
  const broken = violations.map(({ message }) => message)
  terminal.print(
    { mapping: rows, violations: broken },
    [text, ...(broken.length > 0 ? ['', ...broken] : [])].join('\n'),
  )
}

async function deltaOf(
  { call }: Terminal,
  clusterId: number,
  verb: 'set' | 'add' | 'remove',
  assignments: Assignment[],
): Promise<MappingDelta> {
  const { components } = await call('mapping.get', { clusterId })
  const delta: MappingDelta = { add: [], remove: [] }
  for (const [name, lists] of Map.groupBy(assignments, ({ component }) => component)) {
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

export function define(command: Command): void {
  function change(verb: 'set' | 'add' | 'remove', about: string): void {
    command
      .command(`${verb} <cluster>`)
      .description(about)
      .argument(
        '<assignments...>',
        "each as SERVICE.COMPONENT=HOSTS, such as 'db.server=db[1:3],spare'",
        collectAssignment,
      )
      .action(
        perform(async (terminal, cluster: string, assignments: Assignment[]) => {
          const { id: clusterId } = await findCluster(terminal.call, cluster)
          const delta = await deltaOf(terminal, clusterId, verb, assignments)
          const { added, removed } = await terminal.call('mapping.save', { clusterId, delta })
          const saved = `Saved the mapping of ${cluster}: ${counted(added, 'placement')} added, ${removed} removed.`
          terminal.print({ added, removed }, added + removed > 0 ? saved : 'The mapping was already so.')
        }),
      )
  }

  command.description('show and change which hosts each component is on')
  command.command('show <cluster>').description('show the mapping and the rules that it breaks').action(perform(show))
  change('set', 'replace the hosts of the named components')
  change('add', 'put components on more hosts')
  change('remove', 'take components off hosts')
}
