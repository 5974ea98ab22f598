import type { Command } from 'commander'
import { describeListener } from '../../../shared/trigger-words.ts'
import { perform, type Terminal } from '../terminal.ts'

async function describeDuty({ connection, dataDir, call }: Terminal): Promise<string> {
  if (!(await connection.isOwner()))
    return `Another Windlass process has ${dataDir} open. This one takes over when it leaves.`
  // Where there are operators, only one who has logged in is told about the listener.
  const listener = await call('triggers.listener', {}).then(describeListener, () => '')
  return `Serving the triggers of ${dataDir}.\n${listener}`.trim()
}

async function serve(terminal: Terminal): Promise<void> {
  const { connection, note, print } = terminal
  const stop = Promise.withResolvers<string>()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop.resolve)
  let said: string | undefined
  async function report(): Promise<void> {
    const duty = await describeDuty(terminal)
    if (duty !== said) note((said = duty))
  }

  connection.reside()
  await report()
  // A data directory that cannot be opened again ends the daemon, so that its supervisor notices.
  const unsubscribe = connection.subscribe(({ topic }) => topic === 'estate' && void report().catch(stop.reject))
  const signal = await stop.promise.finally(unsubscribe)
  await connection.close('stop-runs')
  print({ stoppedBy: signal }, 'Stopped.')
}

export function define(daemon: Command): void {
  daemon.description('serve schedules, webhooks and callbacks without a window, until stopped').action(perform(serve))
}
