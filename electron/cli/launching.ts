import type { Command } from 'commander'
import { describeBuckets } from '../../shared/buckets.ts'
import type { LaunchRequest } from '../../shared/launch.ts'
import type { Plan } from '../../shared/plan.ts'
import { listed } from '../../shared/words.ts'
import type { Terminal } from './terminal.ts'
import { table } from './text.ts'

export interface LaunchOptions {
  preview?: boolean
  logs?: boolean
  split?: boolean
  check?: boolean
  withPlugins?: boolean
}

/** Adds the options that every command that launches has. */
export function launching(command: Command): Command {
  // A template has the option already, as one of its fields.
  if (!command.options.some(({ long }) => long === '--check'))
    command.option('--check', 'run the whole plan in check and diff mode')
  return command
    .option('--preview', 'print the plan and run nothing')
    .option('--logs', 'show what the jobs print')
    .option('--split', 'let a step whose hosts span instance groups become one job in each')
}

/** As `launching`, for a deployment that the cluster's Fuel plugins may surround. */
export function deploying(command: Command): Command {
  return launching(command).option('--with-plugins', "run the tasks of the cluster's plugins before and after it")
}

function describePlan({ title, steps, resumes, warnings }: Plan): string {
  const rows = table(steps, {
    step: (step) => step.title,
    type: (step) => step.type,
    hosts: ({ hosts, hostsAtMost }) => `${hostsAtMost ? 'at most ' : ''}${listed(hosts, 4)}`,
    ...(steps.some((step) => step.buckets.length > 0) && { from: describeBuckets }),
    details: (step) => step.details.join(' '),
  })
  return [title, rows, ...(resumes?.differences ?? []), ...warnings.map((warning) => `warning: ${warning}`)].join('\n')
}

export async function launchOrPreview(
  terminal: Terminal,
  given: LaunchRequest,
  { preview, logs, split, check, withPlugins }: LaunchOptions,
): Promise<void> {
  const request = withPlugins ? { ...given, withPlugins } : given
  // Loaded late, since `plan` declares these options also when it stores nothing and must start quickly.
  const { launchAndFollow } = await import('./follow-run.ts')
  if (!preview) return launchAndFollow(terminal, request, { logs, split, check })
  const previewed = await terminal.call('runs.preview', { request, split, check })
  terminal.print(previewed, () => `${describePlan(previewed.plan)}\n${previewed.reach}`)
}
