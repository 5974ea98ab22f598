import { Option, type Command } from 'commander'
import { resolve } from 'node:path'
import { connectionLabels } from '../../shared/connection-labels.ts'
import {
  secretName,
  type Connection,
  type ConnectionChanges,
  type ConnectionSettings,
} from '../../shared/connection.ts'
import { wholeNumber } from './options.ts'
import { readSecrets } from './read-secret.ts'

export type ConnectionOptions = ConnectionSettings & { ask?: string[]; clear?: string[] }

const fields = Object.keys(connectionLabels) as (keyof Connection)[]
export const flagOf = (field: string): string => field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
const fieldOf = (flag: string): keyof Connection => fields.find((field) => flagOf(field) === flag)!
const fullPath = (path: string): string => (path.startsWith('~/') ? path : resolve(path))

/** Adds the options that say how to log in to a machine. */
export function takingLogin(command: Command): Command {
  return command
    .option('--address <address>', 'where to connect, if not to its name')
    .option('--port <port>', 'the SSH port', wholeNumber)
    .option('--user <name>', 'the user to log in as')
    .option('--key-file <path>', 'a private key', fullPath)
    .option('--jump-address <address>', 'a jump host to go through')
    .option('--jump-port <port>', "the jump host's port", wholeNumber)
    .option('--jump-user <name>', 'the user on the jump host')
    .option('--jump-key-file <path>', 'the key for the jump host, if it is another one', fullPath)
    .addOption(
      new Option('--ask <secrets...>', 'read secrets from standard input, one a line').choices(
        secretName.options.map(flagOf),
      ),
    )
    .addOption(new Option('--clear <settings...>', 'remove settings').choices(fields.map(flagOf)))
}

export async function readConnectionChanges({
  ask = [],
  clear = [],
  ...settings
}: ConnectionOptions): Promise<ConnectionChanges> {
  const secrets = await readSecrets(ask.map((flag) => connectionLabels[fieldOf(flag)]))
  return {
    ...Object.fromEntries(clear.map((flag) => [fieldOf(flag), null])),
    ...Object.fromEntries(ask.map((flag, index) => [fieldOf(flag), secrets[index]])),
    ...settings,
  }
}
