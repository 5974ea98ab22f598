import { InvalidArgumentError, type Command } from 'commander'
import { describeProblem } from '../../../shared/problem.ts'
import { VARIABLE_NAME, VARIABLE_NAME_RULE } from '../../../shared/variable-name.ts'
import { listed } from '../../../shared/words.ts'
import { readInventory } from '../../formats/inventory/read.ts'
import { bucketsOf, routeHosts } from '../../planning/routing/buckets.ts'
import { collect } from '../options.ts'
import { printable, table } from '../text.ts'
import { readVaultOptions, takingVaultPasswords, type VaultOptions } from '../vault-options.ts'

type RouteOptions = VaultOptions & { inventory: string[]; var: string; explain?: boolean; json?: boolean }

function variableName(text: string): string {
  if (VARIABLE_NAME.test(text)) return text
  throw new InvalidArgumentError(VARIABLE_NAME_RULE)
}

/** Goes without `perform`, since it needs no console and must start quickly. */
async function route(this: Command): Promise<void> {
  const options = this.optsWithGlobals<RouteOptions>()
  const vaultPasswords = Object.entries(await readVaultOptions(options)).map(([id, password]) => ({ id, password }))
  const { inventory, warnings } = readInventory(options.inventory, { vaultPasswords, toleratesBadPriority: true })
  for (const warning of warnings) process.stderr.write(`warning: ${printable(describeProblem(warning))}\n`)
  const routes = routeHosts(inventory, options.var)
  const buckets = bucketsOf(routes)
  const label = (group: string | null): string => group ?? '(fallback)'
  const text = (): string =>
    options.explain
      ? table(routes, {
          host: ({ host }) => host,
          group: ({ value }) => label(value),
          'decided by': ({ decidedBy }) => decidedBy,
        })
      : table(buckets, {
          group: ({ group }) => label(group),
          count: ({ hosts }) => hosts.length,
          hosts: ({ hosts }) => listed(hosts),
        })
  const result = options.explain ? { buckets, hosts: routes } : { buckets }
  process.stdout.write(`${options.json ? JSON.stringify(result) : printable(text() || 'There are no hosts.')}\n`)
}

export function define(command: Command): void {
  takingVaultPasswords(command)
    .description("sort an inventory's hosts into instance groups by a variable; stores nothing")
    .requiredOption('-i, --inventory <source>', 'an inventory file or folder (repeatable)', collect)
    .requiredOption('--var <name>', 'the variable whose value names the instance group', variableName)
    .option('--explain', 'list each host with the group, host or file that decided')
    .action(route)
}
