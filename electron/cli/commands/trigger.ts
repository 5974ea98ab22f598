import type { Command } from 'commander'
import type { Cause, Trigger } from '../../../shared/contract/triggers.ts'
import { Refusal } from '../../../shared/problem.ts'
import { describeCause, describeListener, formatInZone } from '../../../shared/trigger-words.ts'
import { findNamed } from '../find-object.ts'
import { wholeNumber } from '../options.ts'
import { readSecrets } from '../read-secret.ts'
import { changedTarget, requireTarget, takingTarget, type TargetOptions } from '../target-options.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

interface Options extends TargetOptions {
  cron?: string
  timeZone?: string
  token?: boolean
  ownSecret?: boolean
  enabled?: boolean
  rename?: string
}

const localZone = Intl.DateTimeFormat().resolvedOptions().timeZone

function describe(triggers: Trigger[]): string {
  return table(
    triggers,
    {
      name: ({ name }) => name,
      when: ({ cause, enabled }) => `${describeCause(cause)}${enabled ? '' : ', disabled'}`,
      launches: ({ runs }) => runs,
      'next or path': ({ cause, nextAt, path }) =>
        cause.kind === 'schedule' && nextAt ? formatInZone(nextAt, cause.timeZone) : path,
      owner: ({ owner }) => owner,
      last: ({ lastFiring }) => lastFiring?.outcome,
    },
    'There are no triggers.',
  )
}

async function findTrigger({ call }: Terminal, wanted: string): Promise<Trigger> {
  return findNamed(await call('triggers.list', {}), ({ name }) => name, wanted, 'trigger')
}

async function list({ call, print }: Terminal): Promise<void> {
  const triggers = await call('triggers.list', {})
  print({ triggers }, describe(triggers))
}

function creating(causeOf: (options: Options) => Cause): ReturnType<typeof perform> {
  return perform(async ({ call, print }: Terminal, name: string, options: Options) => {
    const target = await requireTarget(call, options)
    const [secret] = options.ownSecret ? await readSecrets(['Secret']) : []
    const made = await call('triggers.create', { name, cause: causeOf(options), target, secret })
    const shown = made.secret && !secret ? `\nSecret, shown only now: ${made.secret}` : ''
    print(made, describe([made.trigger]) + shown)
  })
}

function changedCause({ name, cause }: Trigger, { cron, timeZone }: Options): Cause | undefined {
  if (cron === undefined && timeZone === undefined) return undefined
  if (cause.kind !== 'schedule') throw new Refusal('invalid', `${name} is not a schedule.`)
  return { kind: 'schedule', cron: cron ?? cause.cron, timeZone: timeZone ?? cause.timeZone }
}

async function update(terminal: Terminal, name: string, options: Options): Promise<void> {
  const before = await findTrigger(terminal, name)
  const trigger = await terminal.call('triggers.update', {
    triggerId: before.id,
    name: options.rename,
    enabled: options.enabled,
    cause: changedCause(before, options),
    target: await changedTarget(terminal.call, options),
  })
  terminal.print(trigger, describe([trigger]))
}

async function history(terminal: Terminal, name: string): Promise<void> {
  const firings = await terminal.call('triggers.history', { triggerId: (await findTrigger(terminal, name)).id })
  const text = table(
    firings,
    {
      time: ({ at }) => formatInZone(at, localZone),
      outcome: ({ outcome }) => outcome,
      run: ({ runId }) => runId,
      reason: ({ reason }) => reason,
    },
    `${name} has not fired yet.`,
  )
  terminal.print({ firings }, text)
}

async function renew(terminal: Terminal, name: string): Promise<void> {
  const made = await terminal.call('triggers.renewSecret', { triggerId: (await findTrigger(terminal, name)).id })
  terminal.print(made, made.secret)
}

async function remove(terminal: Terminal, name: string): Promise<void> {
  const { id: triggerId } = await findTrigger(terminal, name)
  terminal.print(await terminal.call('triggers.delete', { triggerId }), `Deleted the trigger ${name}.`)
}

async function listener(
  { call, print }: Terminal,
  changes: { enabled?: boolean; address?: string; port?: number },
): Promise<void> {
  const state = await call(Object.keys(changes).length > 0 ? 'triggers.setListener' : 'triggers.listener', changes)
  print(state, describeListener(state))
}

export function define(trigger: Command): void {
  const sub = (usage: string, about: string): Command => trigger.command(usage).description(about)
  const withSecret = (usage: string, about: string): Command =>
    takingTarget(sub(usage, about)).option('--own-secret', 'ask for a secret that callers already have')

  trigger.description('keep schedules, webhooks and provisioning callbacks')
  sub('list', 'list the triggers').action(perform(list))
  takingTarget(sub('schedule <name>', 'create a schedule'))
    .requiredOption('--cron <pattern>', 'minute, hour, day, month and weekday')
    .option('--time-zone <name>', "such as Europe/Paris; this machine's by default")
    .action(creating(({ cron, timeZone = localZone }) => ({ kind: 'schedule', cron: cron!, timeZone })))
  withSecret('webhook <name>', 'create a webhook')
    .option('--token', 'callers send the secret itself, not a signature')
    .action(creating(({ token }) => ({ kind: 'webhook', proof: token ? 'token' : 'signature' })))
  withSecret('callback <name>', 'create a provisioning callback').action(creating(() => ({ kind: 'callback' })))
  takingTarget(sub('set <name>', 'change the given fields, and become its owner'))
    .option('--cron <pattern>')
    .option('--time-zone <name>')
    .option('--enabled', 'let it fire')
    .option('--no-enabled', 'pause it')
    .option('--rename <name>')
    .action(perform(update))
  sub('history <name>', 'what it launched, skipped and missed').action(perform(history))
  sub('renew <name>', 'replace its secret, and print the new one').action(perform(renew))
  sub('delete <name>', 'delete a trigger; its runs stay').action(perform(remove))
  sub('listener', 'show or change the listener for webhooks and callbacks')
    .option('--enabled', 'turn it on')
    .option('--no-enabled', 'turn it off')
    .option('--address <ip>', 'the address to bind; 127.0.0.1 at first')
    .option('--port <number>', '8052 at first', wholeNumber)
    .action(perform(listener))
}
