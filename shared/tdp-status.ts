import type { StatusRow } from './contract/tdp-status.ts'

export function isStale({ toConfig, toRestart }: StatusRow): boolean {
  return toConfig || toRestart
}

/** `service`, or `service_component`. */
export function entityOf({ service, component }: StatusRow): string {
  return component === null ? service : `${service}_${component}`
}

export function stateText({ configured, running }: StatusRow): string {
  return running ? 'Started' : configured ? 'Configured' : 'Not deployed'
}

/** Empty for a row that is up to date. */
export function dutyText({ toConfig, toRestart }: Pick<StatusRow, 'toConfig' | 'toRestart'>): string {
  if (toConfig) return toRestart ? 'Reconfigure and restart' : 'Reconfigure'
  return toRestart ? 'Restart' : ''
}
