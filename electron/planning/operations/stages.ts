import type { PlanRow } from '../../../shared/tdp.ts'
import type { PlacedCatalogue } from '../../bundles/tdp/catalogue.ts'
import { splitRestart } from './ops-plan.ts'
import { secondsOfSleep } from './rows.ts'

/** The rows that one process carries out. They differ only in their hosts. */
export type Stage = [PlanRow, ...PlanRow[]]

/** A sleep that follows a restart comes after each of its hosts. */
function rolled(catalogue: PlacedCatalogue, rows: readonly PlanRow[]): PlanRow[] {
  return rows.flatMap((row, index) => {
    const next = rows[index + 1]
    const pause = next && secondsOfSleep(next) !== undefined ? [next] : []
    return splitRestart(catalogue, row).flatMap((part, place) => (place === 0 ? [part] : [...pause, part]))
  })
}

/** Restarts go host by host unless `restartTogether`, and neighbouring `config` rows share one process. */
export function stagesOf(catalogue: PlacedCatalogue, rows: readonly PlanRow[], restartTogether = false): Stage[] {
  const stages: Stage[] = []
  let open: { key: string; hosts: Set<string | null> } | undefined
  for (const row of restartTogether ? rows : rolled(catalogue, rows)) {
    const key = JSON.stringify([row.operation, row.extraVars ?? []])
    const joinable = row.host !== null && catalogue.operations.get(row.operation)?.action === 'config'
    if (joinable && open?.key === key && !open.hosts.has(row.host)) stages.at(-1)!.push(row)
    else {
      stages.push([row])
      open = joinable ? { key, hosts: new Set() } : undefined
    }
    open?.hosts.add(row.host)
  }
  return stages
}

/** Null if the stage runs on all its operation's hosts. */
export function limitOf(stage: Stage): string[] | null {
  return stage[0].host === null ? null : stage.map(({ host }) => host!)
}
