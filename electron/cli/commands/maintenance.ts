import { Argument, type Command } from 'commander'
import { findObjectId, namingObject, type ObjectNames } from '../find-object.ts'
import { runReserved } from '../reserved-action.ts'
import { perform, type Terminal } from '../terminal.ts'

async function turn(terminal: Terminal, mode: 'on' | 'off', names: ObjectNames): Promise<void> {
  const objectId = await findObjectId(terminal.call, names)
  const read = async (): Promise<string | undefined> =>
    (await terminal.call('objects.get', { objectId })).maintenance?.own
  if ((await read()) !== mode) {
    if (await runReserved(terminal, objectId, `maintenance-${mode}`)) {
      if ((await read()) !== mode) terminal.fail()
      return
    }
    await terminal.call('maintenance.set', { objectIds: [objectId], mode })
  }
  terminal.print({ id: objectId, maintenance: mode }, `Maintenance mode is ${mode}.`)
}

export function define(command: Command): void {
  namingObject(command)
    .description(
      "turn maintenance mode on or off for a host, service or component, by the bundle's action if it has one",
    )
    .addArgument(new Argument('<mode>').choices(['on', 'off']))
    .action(perform(turn))
}
