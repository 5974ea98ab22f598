import { Option, type Command } from 'commander'
import { role, type OperatorSummary, type Role } from '../../../shared/contract/access.ts'
import { findNamed } from '../find-object.ts'
import { collect } from '../options.ts'
import { readSecrets } from '../read-secret.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

interface Options {
  role?: Role
  use?: string[]
}

async function find({ call }: Terminal, name: string): Promise<OperatorSummary> {
  return findNamed(await call('operators.list', {}), (operator) => operator.name, name, 'operator')
}

async function newPassword(name: string): Promise<string> {
  return (await readSecrets([`New password of ${name}`]))[0]!
}

async function list(terminal: Terminal): Promise<void> {
  const operators = await terminal.call('operators.list', {})
  const use = ({ role, instanceGroups }: OperatorSummary): string =>
    role === 'admin' ? 'all' : instanceGroups.join(', ')
  terminal.print({ operators }, () =>
    table(
      operators,
      { name: ({ name }) => name, role: ({ role }) => role, 'instance groups': use },
      'There are no operators, so no login is asked for.',
    ),
  )
}

async function add(terminal: Terminal, name: string, { role, use }: Options): Promise<void> {
  const added = await terminal.call('operators.add', {
    name,
    role: role!,
    instanceGroups: use,
    password: await newPassword(name),
  })
  terminal.print(added, `Added ${name}.`)
}

async function set(
  terminal: Terminal,
  name: string,
  options: Options & { useNone?: true; password?: true },
): Promise<void> {
  const { id: operatorId } = await find(terminal, name)
  const password = options.password && (await newPassword(name))
  const instanceGroups = options.useNone ? [] : options.use
  terminal.print(
    await terminal.call('operators.update', { operatorId, role: options.role, password, instanceGroups }),
    `Changed ${name}.`,
  )
}

async function remove(terminal: Terminal, name: string): Promise<void> {
  terminal.print(
    await terminal.call('operators.remove', { operatorId: (await find(terminal, name)).id }),
    `Removed ${name}.`,
  )
}

export function define(operator: Command): void {
  const roleOption = (): Option => new Option('--role <role>').choices(role.options)
  const use = [
    '--use <group>',
    'an instance group that the operator may use (repeatable; the list replaces the old one)',
    collect,
  ] as const
  operator.description('manage operators and their roles')
  operator.command('list').description('list the operators').action(perform(list))
  operator
    .command('add')
    .description('add an operator, reading the password from standard input; the first must be an admin')
    .argument('<name>')
    .addOption(roleOption().makeOptionMandatory())
    .option(...use)
    .action(perform(add))
  operator
    .command('set')
    .description("change an operator's role, instance groups or password")
    .argument('<name>')
    .addOption(roleOption())
    .option(...use)
    .option('--use-none', 'take every instance group away')
    .option('--password', 'read a new password from standard input')
    .action(perform(set))
  operator.command('remove').description('remove an operator').argument('<name>').action(perform(remove))
}
