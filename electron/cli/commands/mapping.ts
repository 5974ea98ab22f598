import type { Command } from 'commander'
import { counted, listed } from '../../../shared/words.ts'
import { findCluster } from '../find-object.ts'
import { collectPlacing, deltaOf, type Placing } from '../placings.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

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

export function define(command: Command): void {
  function change(verb: 'set' | 'add' | 'remove', about: string): void {
    command
      .command(`${verb} <cluster>`)
      .description(about)
      .argument(
        '<assignments...>',
        "each as SERVICE.COMPONENT=HOSTS, such as 'db.server=db[1:3],spare'",
        collectPlacing,
      )
      .action(
        perform(async (terminal, cluster: string, assignments: Placing[]) => {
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
