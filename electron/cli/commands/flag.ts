import type { Command } from 'commander'
import { findObjectId, namingObject, type ObjectNames } from '../find-object.ts'
import { perform, type Terminal } from '../terminal.ts'

async function lower(terminal: Terminal, name: string | undefined, names: ObjectNames): Promise<void> {
  const result = await terminal.call('flags.lower', { objectId: await findObjectId(terminal.call, names), name })
  terminal.print(result, result.changed ? 'Lowered.' : 'No such flag is raised on the object itself.')
}

export function define(command: Command): void {
  command.description("lower an object's flags")
  namingObject(command.command('lower [name]')).description('lower one flag, or all').action(perform(lower))
}
