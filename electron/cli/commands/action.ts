import type { Command } from 'commander'
import type { ActionSummary } from '../../../shared/contract/actions.ts'
import type { MappingDelta } from '../../../shared/model.ts'
import { Refusal } from '../../../shared/problem.ts'
import { findNamed, findTarget, namingObject, type GroupNames } from '../find-object.ts'
import { fillForm, takingValues, type Assignment, type ValueOptions } from '../form-changes.ts'
import { deploying, launchOrPreview, type LaunchOptions } from '../launching.ts'
import { collectPlacing, deltaOf, type Placing } from '../placings.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

type MappingOptions = { map?: Placing[]; unmap?: Placing[] }
type RunOptions = GroupNames &
  ValueOptions &
  LaunchOptions &
  MappingOptions & { owner?: string; verbose?: boolean; nonBlocking?: boolean }

async function list(terminal: Terminal, names: GroupNames): Promise<void> {
  const actions = await terminal.call('actions.list', await findTarget(terminal.call, names, 'action_host_group'))
  const note = ({ obstacles: [first], description }: ActionSummary): string =>
    first ? `Blocked. ${first.reason}` : description
  terminal.print({ actions }, () =>
    table(
      actions,
      { action: ({ name }) => name, owner: ({ owner }) => owner.name, note },
      'It offers no action in its present state.',
    ),
  )
}

async function findOwnerId(
  { call }: Terminal,
  objectId: number,
  name: string | undefined,
): Promise<number | undefined> {
  if (name === undefined) return undefined
  return findNamed(await call('actions.list', { objectId }), ({ owner }) => owner.name, name, 'owner').owner.id
}

async function readMapping(
  terminal: Terminal,
  objectId: number,
  { map = [], unmap = [] }: MappingOptions,
): Promise<MappingDelta | undefined> {
  if (map.length + unmap.length === 0) return undefined
  const object = await terminal.call('objects.get', { objectId })
  const clusterId = object.type === 'cluster' ? object.id : object.clusterId
  if (clusterId === null) throw new Refusal('invalid', `${object.name} is in no cluster, so it has no mapping.`)
  const { add } = await deltaOf(terminal, clusterId, 'add', map)
  const { remove } = await deltaOf(terminal, clusterId, 'remove', unmap)
  return { add, remove }
}

async function run(terminal: Terminal, action: string, assignments: Assignment[], options: RunOptions): Promise<void> {
  const { objectId, groupId } = await findTarget(terminal.call, options, 'action_host_group')
  const address = { objectId, groupId, action, ownerId: await findOwnerId(terminal, objectId, options.owner) }
  const form = await fillForm(await terminal.call('actions.form', address), assignments, options)
  const mapping = await readMapping(terminal, objectId, options)
  await launchOrPreview(
    terminal,
    { kind: 'action', ...address, form, mapping, verbose: options.verbose ?? false, blocking: !options.nonBlocking },
    options,
  )
}

export function define(action: Command): void {
  action.description("list and run an object's actions")
  const verb = (name: string): Command =>
    namingObject(action.command(name)).option('-g, --group <name>', 'one of its action host groups')
  verb('list').description('list the actions that its state allows').action(perform(list))
  deploying(takingValues(verb('run').argument('<action>')))
    .description('run an action, with values for its form, and follow it')
    .option('--owner <name>', 'for a host action that several services or components offer')
    .option('--map <component=hosts>', 'with hc_acl: put SERVICE.COMPONENT on hosts (repeatable)', collectPlacing)
    .option('--unmap <component=hosts>', 'with hc_acl: take it off hosts (repeatable)', collectPlacing)
    .option('--verbose', "run Ansible at ADCM's verbose level")
    .option('--non-blocking', "lock nothing, and wait for no other run's machines")
    .action(perform(run))
}
