import { nearMiss } from '../../../shared/near-miss.ts'
import type { PlanRow } from '../../../shared/tdp.ts'
import type { Operation, PlacedCatalogue } from '../../bundles/tdp/catalogue.ts'

const SLEEP = 'wait_sleep'
const SLEEP_SECONDS = /^wait_sleep_seconds=(\d+)$/

export interface PlannedRows {
  rows: PlanRow[]
  warnings: string[]
}

/** The row, and a sleep after it if there is an interval. */
export function thenSleep(row: PlanRow, seconds: number | undefined): PlanRow[] {
  if (seconds === undefined) return [row]
  return [row, { operation: SLEEP, host: null, extraVars: [`wait_sleep_seconds=${seconds}`] }]
}

/** Windlass waits by itself, so a sleep needs no playbook. Undefined for any other row. */
export function secondsOfSleep({ operation, host, extraVars }: PlanRow): number | undefined {
  if (operation !== SLEEP || host !== null) return undefined
  const given = extraVars?.map((text) => SLEEP_SECONDS.exec(text)?.[1]).findLast(Boolean)
  return given === undefined ? undefined : Number(given)
}

export function isRealRestart({ action, playbook }: Operation): boolean {
  return action === 'restart' && playbook !== null
}

export function suggestion(name: string, candidates: Iterable<string>): string {
  const meant = nearMiss(name, candidates)
  return meant ? ` Did you mean ${meant}?` : ''
}

const hostSets = new WeakMap<readonly string[], Set<string>>()

export function runsOn(catalogue: PlacedCatalogue, operation: Operation, host: string): boolean {
  const hosts = catalogue.hostsOf(operation)
  if (!hostSets.has(hosts)) hostSets.set(hosts, new Set(hosts))
  return hostSets.get(hosts)!.has(host)
}

/** Why the row cannot run, if it cannot. */
export function rowFault(catalogue: PlacedCatalogue, row: PlanRow): string | undefined {
  const { operation: name, host } = row
  if (secondsOfSleep(row) !== undefined) return undefined
  const operation = catalogue.operations.get(name)
  if (!operation) return `There is no operation ${name}.${suggestion(name, catalogue.operations.keys())}`
  if (host === null) return undefined
  if (!operation.playbook) return `${name} is a noop, so it cannot be limited to a host.`
  if (!runsOn(catalogue, operation, host)) return `${name} does not run on ${host}.`
  return operation.playbook.canLimit ? undefined : `${name} must run on all its hosts at once, so it cannot be limited.`
}
