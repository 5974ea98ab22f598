import type { Command } from 'commander'
import type { LaunchRequest } from '../../shared/launch.ts'
import type { Plan } from '../../shared/plan.ts'
import { listed } from '../../shared/words.ts'
import type { Terminal } from './terminal.ts'
import { table } from './text.ts'

export interface LaunchOptions {
  preview?: boolean
  logs?: boolean
}

/** Adds the options that every command that launches has. */
export function launching(command: Command): Command {
  return command.option('--preview', 'print the plan and run nothing').option('--logs', 'show what the jobs print')
}

function describePlan({ title, steps, warnings }: Plan): string {
  const rows = table(steps, {
    step: (step) => step.title,
    type: (step) => step.type,
    hosts: ({ hosts, hostsAtMost }) => `${hostsAtMost ? 'at most ' : ''}${listed(hosts, 4)}`,
    details: (step) => step.details.join(' '),
  })
  return [title, rows, ...warnings.map((warning) => `warning: ${warning}`)].join('\n')
}

export async function launchOrPreview(
  terminal: Terminal,
  request: LaunchRequest,
  { preview, logs }: LaunchOptions,
): Promise<void> {
  // Loaded late, since `plan` declares these options also when it stores nothing and must start quickly.
  const { launchAndFollow } = await import('./follow-run.ts')
  if (!preview) return launchAndFollow(terminal, request, { logs })
  const previewed = await terminal.call('runs.preview', { request })
  terminal.print(previewed, () => describePlan(previewed.plan))
}
