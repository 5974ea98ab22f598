import { Option, type Command } from 'commander'
import { readFile } from 'node:fs/promises'
import { text as streamText } from 'node:stream/consumers'
import { messageOf, Refusal } from '../../../shared/problem.ts'
import type { Selection } from '../../../shared/tdp.ts'
import { deploying } from '../launching.ts'
import { collect, wholeNumber } from '../options.ts'
import type { ClusterOptions } from '../plan/for-cluster.ts'
import { planFromFolders } from '../plan/from-folders.ts'
import { perform, type Terminal } from '../terminal.ts'
import { readVaultOptions, takingVaultPasswords } from '../vault-options.ts'

interface Options extends ClusterOptions {
  cluster?: string
  collection?: string[]
  inventory?: string[]
  source?: string[]
  target?: string[]
  host?: string[]
  extraVars?: string[]
  filter?: string
  filterType?: 'glob' | 'regex'
  restart?: boolean
  stop?: boolean
  reverse?: boolean
  rollingInterval?: number
  first?: number
}

async function plan(terminal: Terminal, command: Command, selection: Selection): Promise<void> {
  const options = command.opts<Options>()
  const { cluster, collection: collections, inventory: sources } = options
  if (cluster !== undefined) {
    const { planForCluster } = await import('../plan/for-cluster.ts')
    return planForCluster(terminal, cluster, selection, options)
  }
  if (options.run || options.preview || selection.type === 'reconfigure' || selection.type === 'resume')
    command.error('error: this needs a stored cluster; name one with --cluster')
  if (!collections || !sources) command.error('error: give --collection and --inventory, or --cluster')
  const vaultPasswords = Object.entries(await readVaultOptions(options)).map(([id, password]) => ({ id, password }))
  planFromFolders(terminal, selection, { collections, sources, vaultPasswords })
}

/** `select` turns the command's options and its argument into what to plan. */
function planning<Argument>(
  command: Command,
  select: (options: Options, argument: Argument) => Selection | Promise<Selection>,
): Command {
  command
    .addOption(new Option('-c, --cluster <name>', 'a stored TDP cluster').conflicts(['collection', 'inventory']))
    .option('--run', 'run the plan on the cluster, and follow it')
    .option('--serial', 'run one process at a time, as tdp-lib does')
    .option('--restart-together', 'restart all the hosts of a row at once')
  return takingVaultPasswords(deploying(command)).action(
    perform(async (terminal) => plan(terminal, command, await select(command.opts(), command.processedArgs[0]))),
  )
}

function takingFolders(command: Command): Command {
  return command
    .option('--collection <dir...>', "a collection's folder, core first (repeatable)")
    .option('-i, --inventory <source...>', 'an inventory file or folder (repeatable)')
}

function takingInterval(command: Command): Command {
  return command.option('--rolling-interval <seconds>', 'wait after each restart', wholeNumber)
}

function dagSelection(options: Options): Selection {
  const {
    source: sources,
    target: targets,
    host: hosts,
    filter,
    filterType,
    restart,
    stop,
    reverse,
    rollingInterval,
  } = options
  return { type: 'dag', sources, targets, hosts, filter, filterType, restart, stop, reverse, rollingInterval }
}

async function readPlanFile(path: string): Promise<string> {
  try {
    return path === '-' ? await streamText(process.stdin) : new TextDecoder().decode(await readFile(path))
  } catch (error) {
    throw new Refusal('invalid', `The plan ${path} cannot be read: ${messageOf(error)}.`)
  }
}

export function define(command: Command): void {
  command.description('plan the operations of TDP collections, and run them on a cluster')
  const dag = takingInterval(takingFolders(command.command('dag')))
    .description('plan the DAG, or a part of it')
    .option('--source <operation>', 'start here, with all that depends on it (repeatable)', collect)
    .option('--target <operation>', 'end here, with all that it depends on (repeatable)', collect)
    .option('--host <name>', 'limit the operations to this host (repeatable)', collect)
    .option('--filter <pattern>', 'keep only the operations whose names match')
    .addOption(new Option('--filter-type <type>', 'how to read the filter').choices(['glob', 'regex']).default('glob'))
    .option('--restart', 'restart in place of each start')
    .option('--stop', 'stop in place of each start')
    .option('--reverse', 'reverse the order')
  planning(dag, dagSelection)

  const ops = takingInterval(takingFolders(command.command('ops <operations...>')))
    .description('plan operations in the order given, without their dependencies')
    .option('--host <name>', 'limit the operations to this host (repeatable)', collect)
    .option('-e, --extra-vars <text>', "passed to Ansible's --extra-vars (repeatable)", collect)
  planning(ops, ({ host: hosts, extraVars, rollingInterval }, operations: string[]) => ({
    type: 'ops',
    operations,
    hosts,
    extraVars,
    rollingInterval,
  }))

  planning(
    takingInterval(command.command('reconfigure'))
      .description('plan the config and restart of what is stale')
      .option('--first <rows>', 'only this many rows; the rest stay due', wholeNumber),
    ({ rollingInterval, first }) => ({ type: 'reconfigure', rollingInterval, first }),
  )
  planning(
    command
      .command('resume')
      .description('plan all that a run left undone')
      .argument('[run]', "a run's id; by default the latest", wholeNumber),
    (_, runId: number | undefined) => ({ type: 'resume', runId }),
  )
  planning(
    takingFolders(command.command('text <file>')).description('read a plan in its text form; "-" is standard input'),
    async (_, file: string) => ({ type: 'text', text: await readPlanFile(file) }),
  )
}
