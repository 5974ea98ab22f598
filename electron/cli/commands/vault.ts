import type { Command } from 'commander'
import { findCluster } from '../find-object.ts'
import { readSecrets } from '../read-secret.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

async function list(terminal: Terminal, cluster: string): Promise<void> {
  const vaults = await terminal.call('vaults.list', { clusterId: (await findCluster(terminal.call, cluster)).id })
  terminal.print({ vaults }, () =>
    table(
      vaults,
      { id: ({ id }) => id, password: ({ asked }) => (asked ? 'asked at launch' : 'stored') },
      `${cluster} has no vault passwords.`,
    ),
  )
}

async function set(terminal: Terminal, cluster: string, id: string, { ask }: { ask?: boolean }): Promise<void> {
  const { id: clusterId } = await findCluster(terminal.call, cluster)
  const [password = null] = await readSecrets(ask ? [] : [`Vault password (${id})`])
  const done = await terminal.call('vaults.set', { clusterId, id, password })
  terminal.print(done, `The password of "${id}" is ${ask ? 'asked at launch' : 'stored'}.`)
}

async function remove(terminal: Terminal, cluster: string, id: string): Promise<void> {
  const { id: clusterId } = await findCluster(terminal.call, cluster)
  terminal.print(await terminal.call('vaults.remove', { clusterId, id }), `Forgot the vault "${id}".`)
}

export function define(command: Command): void {
  command.description("manage a cluster's Ansible Vault passwords")
  const about = (name: string, description: string): Command =>
    command.command(name).description(description).argument('<cluster>')
  about('list', 'list the vault ids').action(perform(list))
  about('set', 'store a password, read from standard input')
    .argument('[id]', 'the vault id', 'default')
    .option('--ask', 'store nothing, and ask at each launch')
    .action(perform(set))
  about('remove', 'forget a vault id and its password').argument('<id>').action(perform(remove))
}
