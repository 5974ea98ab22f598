import type { Command } from 'commander'
import type { UpgradeSummary } from '../../../shared/contract/upgrades.ts'
import { Refusal } from '../../../shared/problem.ts'
import { describeFate, describePart, type UpgradeAddress } from '../../../shared/upgrades.ts'
import { findNamed, findObjectId, namingObject, type ObjectNames } from '../find-object.ts'
import { fillForm, takingValues, type Assignment, type ValueOptions } from '../form-changes.ts'
import { launching, launchOrPreview, type LaunchOptions } from '../launching.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

type RunOptions = ObjectNames & ValueOptions & LaunchOptions & { verbose?: boolean; acceptLosses?: boolean }

function keyOf({ bundleId, index }: UpgradeSummary): string {
  return `${bundleId}:${index}`
}

async function list(terminal: Terminal, names: ObjectNames): Promise<void> {
  const answer = await terminal.call('upgrades.list', { objectId: await findObjectId(terminal.call, names) })
  const { upgrades, restorePoint } = answer
  const rows = table(
    upgrades,
    {
      id: keyOf,
      upgrade: ({ name }) => name,
      to: ({ version, edition }) => `${version} (${edition})`,
      note: ({ obstacles: [first], description }) => (first ? `Blocked. ${first}` : description),
    },
    'No loaded bundle offers an upgrade from this version and edition.',
  )
  terminal.print(answer, () =>
    restorePoint ? `${rows}\nIt has a restore point at version ${restorePoint.version}.` : rows,
  )
}

async function findAddress({ call }: Terminal, wanted: string, names: ObjectNames): Promise<UpgradeAddress> {
  const objectId = await findObjectId(call, names)
  const { upgrades } = await call('upgrades.list', { objectId })
  const matches = upgrades.filter((each) => [keyOf(each), each.name, each.version].includes(wanted))
  if (matches.length > 1) {
    const ids = matches.map((each) => `${keyOf(each)} (${each.name}, to ${each.version})`).join(', ')
    throw new Refusal('invalid', `Several upgrades match ${wanted}. Give one of their ids: ${ids}.`)
  }
  const { bundleId, index } = matches[0] ?? findNamed(upgrades, ({ name }) => name, wanted, 'upgrade')
  return { objectId, bundleId, index }
}

async function preview(terminal: Terminal, wanted: string, names: ObjectNames): Promise<void> {
  const answer = await terminal.call('upgrades.preview', await findAddress(terminal, wanted, names))
  const rows = table(answer.effects, {
    outcome: describeFate,
    object: ({ subject }) => subject,
    part: describePart,
    before: ({ before }) => before,
    after: ({ after }) => after,
    note: ({ message }) => message,
  })
  terminal.print(answer, () => [rows, ...answer.issues.map((issue) => `issue afterwards: ${issue}`)].join('\n'))
}

async function refuseLosses({ call }: Terminal, address: UpgradeAddress): Promise<void> {
  const lost = (await call('upgrades.preview', address)).effects.filter((effect) => effect.lost)
  if (lost.length === 0) return
  throw new Refusal(
    'conflict',
    'The upgrade drops what an operator has set. Add --accept-losses to run it all the same.',
    lost.map((effect) => ({ field: `${effect.subject} ${describePart(effect)}`.trim(), message: effect.message })),
  )
}

async function run(terminal: Terminal, wanted: string, assignments: Assignment[], options: RunOptions): Promise<void> {
  const address = await findAddress(terminal, wanted, options)
  const form = await fillForm(await terminal.call('upgrades.form', address), assignments, options)
  if (!options.preview && !options.acceptLosses) await refuseLosses(terminal, address)
  await launchOrPreview(terminal, { kind: 'upgrade', ...address, form, verbose: options.verbose ?? false }, options)
}

async function forget(terminal: Terminal, names: ObjectNames): Promise<void> {
  const objectId = await findObjectId(terminal.call, names)
  await terminal.call('upgrades.forget', { objectId })
  terminal.print({ objectId }, () => 'It has no restore point now.')
}

export function define(upgrade: Command): void {
  upgrade.description('move a cluster or provider to another version of its bundle')
  const verb = (name: string): Command => namingObject(upgrade.command(name))
  const choosing = (name: string): Command => verb(name).argument('<upgrade>', 'its name, its id or the new version')
  verb('list').description('list the upgrades on offer, and why one is blocked').action(perform(list))
  choosing('preview').description('show what happens to each value, component and mapping').action(perform(preview))
  launching(takingValues(choosing('run')))
    .description('run an upgrade, with values for its form, and follow it')
    .option('--accept-losses', 'go ahead although it drops something that an operator has set')
    .option('--verbose', "run Ansible at ADCM's verbose level")
    .action(perform(run))
  verb('forget').description('drop the restore point, so that the old bundle can be deleted').action(perform(forget))
}
