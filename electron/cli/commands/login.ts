import type { Command } from 'commander'
import { readSecrets } from '../read-secret.ts'
import { perform, type Terminal } from '../terminal.ts'

async function logIn(terminal: Terminal, name: string): Promise<void> {
  const [password] = await readSecrets([`Password of ${name}`])
  const { token } = await terminal.call('access.logIn', { name, password: password! })
  terminal.print({ token }, token)
}

export function define(login: Command): void {
  login
    .description('print a 12-hour token: export WINDLASS_TOKEN=$(windlass login NAME)')
    .argument('<name>', 'the operator; the password is read from standard input')
    .action(perform(logIn))
}
