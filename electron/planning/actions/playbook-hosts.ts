import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Edge } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import type { Mapping, Value } from '../../../shared/value.ts'
import { searchPath } from '../../ansible/environment.ts'
import { readProjectConfig } from '../../ansible/project-config.ts'
import { describePlaybook, isPlaybook } from '../../bundles/playbooks/plays.ts'
import { ALL, type Inventory } from '../../formats/inventory/model.ts'
import { hostMatcher } from '../../formats/inventory/patterns.ts'
import { delegateHosts, reachOf, readTasks, type Library } from '../operations/playbook-reach.ts'
import type { Forecast } from './rehearsal.ts'

export type NarrowedForecast = Forecast & { hostsAtMost: boolean }

const CHANGES_OWN_INVENTORY = /\b(?:add_host|group_by)\b/
const CHANGES_TOPOLOGY = /\badcm_(?:hc|add_host|remove_host|delete_|change_maintenance_mode)/
/** Only Ansible knows the order of hosts that come from several groups. */
const SUBSCRIPT_OF_MANY = /(?:\ball|[*?][^,:]*)\[/

/** What reading a playbook, with all that it imports and includes, tells of the hosts that it works on. */
interface PlaybookSurvey {
  /** Those of each play. Null if only Ansible can tell which hosts they select. */
  patterns: string[][] | null
  delegates: string[]
  /** It may change the mapping or the hosts that later steps see. */
  unsettles: boolean
}

function surveyPlaybook(root: string, script: string, parsed: Map<string, Value>): PlaybookSurvey {
  const contents = new Map<string, Value>()
  const playbooks: string[] = []
  const library: Library = {
    collection: () => undefined,
    roleFolders: [join(root, 'roles'), ...searchPath('roles', readProjectConfig(root, {}))],
    read(path) {
      if (!parsed.has(path)) parsed.set(path, readTasks(path))
      contents.set(path, parsed.get(path)!)
      return parsed.get(path)!
    },
  }
  function get(path: string): Mapping[] | null {
    const content = existsSync(path) ? library.read(path) : null
    playbooks.push(path)
    return isPlaybook(content) ? content : null
  }
  const { patterns } = describePlaybook({ get }, join(root, script), false)
  const reaches = playbooks.map((path) => reachOf(path, library))
  const text = JSON.stringify([...contents.values()])
  const isWhole = reaches.every(({ isWhole, missingRoles }) => isWhole && missingRoles.size === 0)
  const isPlain = isWhole && !CHANGES_OWN_INVENTORY.test(text) && !SUBSCRIPT_OF_MANY.test(String(patterns))
  return {
    patterns: isPlain ? patterns : null,
    delegates: reaches.flatMap(({ delegates }) => [...delegates]),
    unsettles: !isWhole || !playbooks.every((path) => contents.get(path)) || CHANGES_TOPOLOGY.test(text),
  }
}

function inventoryOf(hosts: string[], groups: ReadonlyMap<string, string[]>): Inventory {
  return {
    hosts: hosts.map((name) => ({ name, vars: {} })),
    groups: [
      { name: ALL, hosts, children: [], vars: {} },
      ...[...groups].map(([name, members]) => ({ name, hosts: members, children: [], vars: {} })),
    ],
    files: [],
  }
}

/** The hosts that its plays select or delegate to. Undefined if they could be any. */
function hostsReached(
  { patterns, delegates }: PlaybookSurvey,
  hosts: string[],
  groups: ReadonlyMap<string, string[]>,
): Set<string> | undefined {
  const match = hostMatcher(inventoryOf(hosts, groups))
  try {
    const delegated = delegates.map((delegate) => delegateHosts(delegate, match))
    const selected = new Set(patterns?.flatMap(match))
    // Of a group that a task is delegated to, only Ansible knows the member.
    const isCertain = (names: string[] | undefined): boolean =>
      names !== undefined && (names.length <= 1 || names.every((name) => selected.has(name)))
    if (!patterns || !delegated.every(isCertain)) return undefined
    return selected.union(new Set(delegated.flatMap((names) => names ?? [])))
  } catch (error) {
    if (error instanceof Refusal) return undefined
    throw error
  }
}

/** Narrows each playbook step from its whole inventory to the hosts that it works on, where those are certain. */
export function narrowHosts(root: string, forecasts: Forecast[], edges: readonly Edge[]): NarrowedForecast[] {
  const parsed = new Map<string, Value>()
  const surveys = forecasts.map(({ script }) =>
    script.type === 'ansible' ? surveyPlaybook(root, script.script, parsed) : undefined,
  )
  const edgesInto = Map.groupBy(edges, ({ to }) => to)
  const earlier = new Map<string, Set<string>>()
  for (const { id } of forecasts)
    earlier.set(id, new Set((edgesInto.get(id) ?? []).flatMap(({ from }) => [from, ...earlier.get(from)!])))
  const follows = (late: Forecast, early: Forecast): boolean => earlier.get(late.id)!.has(early.id)

  /** The rehearsal foresees an internal script, unless it runs side by side with the step. */
  function isSettled(step: Forecast): boolean {
    return forecasts.every(
      (other, index) =>
        other === step ||
        follows(other, step) ||
        (other.script.type === 'internal' ? follows(step, other) : !surveys[index]?.unsettles),
    )
  }

  return forecasts.map((forecast, index) => {
    const { hosts, groups } = forecast
    const survey = surveys[index]
    if (!survey) return { ...forecast, hostsAtMost: false }
    const names = hosts.map(({ name }) => name)
    const reached = groups && isSettled(forecast) ? hostsReached(survey, names, groups) : undefined
    if (!reached) return { ...forecast, hostsAtMost: hosts.length > 0 }
    return { ...forecast, hosts: hosts.filter(({ name }) => reached.has(name)), hostsAtMost: false }
  })
}
