import { posix } from 'node:path'
import { newStep, type Step } from '../../../shared/plan.ts'
import type { Mapping } from '../../../shared/value.ts'
import { byCodePoint, counted } from '../../../shared/words.ts'
import type { FuelPlugin, Task } from '../../bundles/fuel/model.ts'
import type { Hook } from './state.ts'

export interface Placed<Plugin extends FuelPlugin = FuelPlugin> {
  plugin: Plugin
  task: Task
  /** In tasks.yaml, from 1. */
  position: number
}

const LONGEST_TITLE = 60

/** By stage, then stage number, then plugin name, then position in the file. */
export function orderTasks<Plugin extends FuelPlugin>(plugins: readonly Plugin[]): Placed<Plugin>[] {
  const isLate = ({ task }: Placed): number => Number(task.stage === 'post_deployment')
  return plugins
    .flatMap((plugin) => plugin.tasks.map((task, index) => ({ plugin, task, position: index + 1 })))
    .sort(
      (left, right) =>
        isLate(left) - isLate(right) ||
        left.task.stageNumber - right.task.stageNumber ||
        byCodePoint(left.plugin.name, right.plugin.name),
    )
}

function summaryOf(task: Task): [title: string, detail: string] {
  switch (task.type) {
    case 'shell':
      return [task.cmd.trim().split('\n')[0]!, `Runs ${task.cmd.trim()}`]
    case 'puppet':
      return [`Apply ${posix.basename(task.manifest)}`, `Applies ${task.manifest} with Puppet.`]
    case 'reboot':
      return ['Reboot', 'Reboots the hosts and waits until all are back.']
    case 'sync':
      return [`Sync ${task.dst}`, `Copies ${task.src} to ${task.dst}, and deletes the files there that it lacks.`]
    case 'upload_file':
      return [`Write ${task.path}`, `Writes ${task.path}.`]
    case 'copy_files':
      return [
        `Copy ${counted(task.files.length, 'file')}`,
        `Copies ${task.files.map(({ src, dst }) => `${src} to ${dst}`).join(', ')}.`,
      ]
  }
}

function limitsOf({ type, timeout, retries }: Task): string {
  const time = timeout === 0 ? 'No time limit' : `At most ${counted(timeout, 'second')}`
  return type === 'reboot' || retries === 0 ? `${time}.` : `${time}, for up to ${retries + 1} tries.`
}

export function taskStep({ plugin, task, position }: Placed, hosts: string[]): Step {
  const [title, detail] = summaryOf(task)
  // A command's time is kept on its host, which can end it. A reboot keeps a deadline of its own.
  const keepsOwnTime = task.type === 'shell' || task.type === 'puppet' || task.type === 'reboot'
  return newStep({
    id: `plugin:${plugin.name}:${position}`,
    title: title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE)}…` : title,
    type: task.type === 'reboot' ? 'reboot' : 'ansible',
    hasNoCheckMode: true,
    fold: task.stage,
    split: 'allowed',
    hosts,
    timeoutSeconds: keepsOwnTime || task.timeout === 0 ? null : task.timeout,
    onFailure: task.failOnError ? 'halt' : 'ignore',
    details: [`Task ${position} of ${plugin.name} ${plugin.version}.`, detail, limitsOf(task)],
  })
}

/** `digest` makes a launch notice that the plugin was reloaded since the preview. */
export function deliveryStep({ name, digest }: FuelPlugin & { digest: string }, hosts: string[], folder: string): Step {
  return newStep({
    id: `plugin:${name}:deliver`,
    neverKept: true,
    title: `Deliver ${name}`,
    type: 'ansible',
    hasNoCheckMode: true,
    split: 'allowed',
    hosts,
    details: [`Puts its scripts (${digest.slice(0, 8)}), its packages and astute.yaml below ${folder}.`],
  })
}

/** A task as Fuel's orchestrator logs it. */
export function hookRecord({ task, priority }: Hook, hosts: readonly string[]): Mapping {
  return {
    uids: [...hosts],
    parameters: task.parameters,
    priority,
    fail_on_error: task.failOnError,
    type: task.type,
    diagnostic_name: task.diagnosticName,
  }
}
