import { execa } from 'execa'
import { parseJson } from '../../../../shared/value-text.ts'
import { mappingOf, toAnsibleJson, type Mapping } from '../../../../shared/value.ts'
import type { Inventory } from '../model.ts'
import { variablesOfHost } from '../variables.ts'

export async function runAnsible(program: string, sources: string[], args: string[]): Promise<string> {
  const env = { LC_ALL: 'C.UTF-8', ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED: 'true' }
  return (
    await execa(program, [...sources.map((source) => `--inventory=${source}`), ...args], { env, stdin: 'ignore' })
  ).stdout
}

/** Each host's variables according to `ansible-inventory`, which leaves out hosts that have none. */
export async function ansibleHostVariables(sources: string[], ...args: string[]): Promise<Mapping> {
  const listing = parseJson(await runAnsible('ansible-inventory', sources, ['--list', ...args])) as Mapping
  return (listing._meta as Mapping).hostvars as Mapping
}

/** The same according to us. */
export function ourHostVariables(inventory: Inventory): Mapping {
  const hosts = inventory.hosts.flatMap(({ name }): [string, Mapping][] => {
    const variables = [...variablesOfHost(inventory, name)]
    return variables.length > 0 ? [[name, mappingOf(variables.map(([key, [winner]]) => [key, winner!.value]))]] : []
  })
  return parseJson(toAnsibleJson(mappingOf(hosts))) as Mapping
}
