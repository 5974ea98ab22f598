import { Option, type Command } from 'commander'
import { resolve } from 'node:path'
import { wholeNumber } from '../options.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

async function show(terminal: Terminal): Promise<void> {
  const settings = await terminal.call('settings.get', {})
  const rows = Object.entries({
    Ansible: settings.ansible ?? 'not found; install ansible-core, or use "windlass settings set --ansible PATH"',
    'Hosts at once': settings.mostForks,
    'Data directory': settings.dataDir,
    'Encryption key': settings.keyLocation === 'file' ? 'an owner-only file in the data directory' : 'the keychain',
    'Host keys': settings.knownHostsFile,
  })
  terminal.print(settings, () => table(rows, { setting: ([name]) => name, value: ([, value]) => value }))
}

async function set(
  terminal: Terminal,
  options: { ansible?: string; findAnsible?: true; mostForks?: number },
): Promise<void> {
  const ansible = options.findAnsible ? null : options.ansible && resolve(options.ansible)
  await terminal.call('settings.change', { ansible, mostForks: options.mostForks })
  await show(terminal)
}

async function listAnsibles(terminal: Terminal): Promise<void> {
  const installations = await terminal.call('settings.listAnsibles', {})
  terminal.print({ installations }, () =>
    table(
      installations,
      {
        version: ({ version }) => version,
        python: ({ python }) => python,
        path: ({ path }) => path,
        problem: ({ problem }) => problem,
      },
      'Ansible was not found. Install ansible-core 2.14 or later.',
    ),
  )
}

export function define(command: Command): void {
  command.description('show and change the settings, and choose an Ansible')
  command.command('show', { isDefault: true }).description('show the settings').action(perform(show))
  command
    .command('set')
    .description('change settings')
    .option('--ansible <path>', 'the ansible-playbook to use, or a folder or virtual environment that holds it')
    .addOption(new Option('--find-ansible', 'go back to the first one found').conflicts('ansible'))
    .option('--most-forks <count>', 'the most hosts that one job works on at once', wholeNumber)
    .action(perform(set))
  command.command('ansibles').description('list the installations of Ansible').action(perform(listAnsibles))
}
