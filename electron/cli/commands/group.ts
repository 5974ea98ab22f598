import type { Command } from 'commander'
import type { GroupSummary } from '../../../shared/contract/host-groups.ts'
import { GROUP_RULES } from '../../../shared/host-groups.ts'
import type { HostGroupType } from '../../../shared/model.ts'
import { Refusal } from '../../../shared/problem.ts'
import { counted, listed } from '../../../shared/words.ts'
import { findHosts, findNamed, findObjectId, namingObject, type ObjectNames } from '../find-object.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

type GroupOptions = ObjectNames & { type?: 'config' | 'action' }
type Mode = 'add' | 'remove' | 'replace'

function typeOf({ type }: GroupOptions): HostGroupType | undefined {
  return type && `${type}_host_group`
}

async function groupsOf({ call }: Terminal, options: GroupOptions): Promise<GroupSummary[]> {
  const groups = await call('hostGroups.list', { ownerId: await findObjectId(call, options) })
  return groups.filter(({ type }) => type === (typeOf(options) ?? type))
}

async function findGroup(terminal: Terminal, wanted: string, options: GroupOptions): Promise<GroupSummary> {
  const groups = await groupsOf(terminal, options)
  if (groups.filter(({ name }) => name === wanted).length > 1)
    throw new Refusal('invalid', `A config and an action host group are both named ${wanted}. Choose with --type.`)
  return findNamed(groups, ({ name }) => name, wanted, 'host group')
}

async function findHostIds({ call }: Terminal, ownerId: number, names: string[]): Promise<number[]> {
  if (names.length === 0) return []
  const { id, type, clusterId } = await call('objects.get', { objectId: ownerId })
  const hosts = await findHosts(call, names, type === 'cluster' ? id : (clusterId ?? undefined))
  return hosts.map((host) => host.id)
}

async function list(terminal: Terminal, options: GroupOptions): Promise<void> {
  const groups = await groupsOf(terminal, options)
  terminal.print({ groups }, () =>
    table(
      groups,
      {
        name: ({ name }) => name,
        type: ({ type }) => GROUP_RULES[type].noun,
        hosts: ({ hostCount }) => hostCount,
        overrides: ({ overrides }) => listed(overrides, 4),
        description: ({ description }) => description,
      },
      'No host groups yet. Create one with "windlass group create".',
    ),
  )
}

async function show(terminal: Terminal, name: string, options: GroupOptions): Promise<void> {
  const group = await findGroup(terminal, name, options)
  const all = await terminal.call('hostGroups.hosts', { groupId: group.id })
  const hosts = all.filter(({ member }) => member).map((host) => host.name)
  terminal.print({ ...group, hosts }, hosts.join('\n') || 'It has no hosts.')
}

async function create(
  terminal: Terminal,
  name: string,
  hosts: string[],
  options: GroupOptions & { description?: string },
): Promise<void> {
  const ownerId = await findObjectId(terminal.call, options)
  const [type, hostIds] = [typeOf(options)!, await findHostIds(terminal, ownerId, hosts)]
  const { description } = options
  const created = await terminal.call('hostGroups.create', { ownerId, type, name, description, hostIds })
  terminal.print(created, `Created the ${GROUP_RULES[type].noun} ${name} with ${counted(hostIds.length, 'host')}.`)
}

async function edit(
  terminal: Terminal,
  current: string,
  { name, description, ...options }: GroupOptions & { name?: string; description?: string },
): Promise<void> {
  const { id } = await findGroup(terminal, current, options)
  await terminal.call('hostGroups.update', { groupId: id, name, description })
  terminal.print({ id }, `Saved ${name ?? current}.`)
}

function changeHosts(
  mode: Mode,
): (terminal: Terminal, name: string, hosts: string[], options: GroupOptions) => Promise<void> {
  return async (terminal, name, hosts, options) => {
    const { id: groupId, ownerId } = await findGroup(terminal, name, options)
    const hostIds = await findHostIds(terminal, ownerId, hosts)
    const result = await terminal.call('hostGroups.changeHosts', { groupId, mode, hostIds })
    terminal.print(result, `${counted(result.added, 'host')} joined ${name}, and ${result.removed} left.`)
  }
}

async function remove(terminal: Terminal, name: string, options: GroupOptions): Promise<void> {
  const { id } = await findGroup(terminal, name, options)
  await terminal.call('hostGroups.delete', { groupId: id })
  terminal.print({ id }, `Deleted ${name}.`)
}

export function define(command: Command): void {
  function verb(usage: string, about: string, needsType = false): Command {
    const type = command.createOption('--type <type>', 'the kind of group').choices(['config', 'action'])
    return namingObject(command.command(usage).description(about)).addOption(type.makeOptionMandatory(needsType))
  }

  command.description('keep the host groups of a cluster, service or component; "config" and "action" take --group')
  verb('list', 'list the groups').action(perform(list))
  verb('show <group>', "list a group's hosts").action(perform(show))
  verb('create <group> [hosts...]', 'create a group', true)
    .option('--description <text>', 'what it is for')
    .action(perform(create))
  verb('edit <group>', 'rename a group or change its description')
    .option('--name <name>', 'the new name')
    .option('--description <text>', 'the new description')
    .action(perform(edit))
  verb('add <group> <hosts...>', 'add hosts to a group').action(perform(changeHosts('add')))
  verb('remove <group> <hosts...>', 'take hosts out of a group').action(perform(changeHosts('remove')))
  verb('set <group> [hosts...]', "replace a group's hosts").action(perform(changeHosts('replace')))
  verb('delete <group>', 'delete a group with its overrides').action(perform(remove))
}
