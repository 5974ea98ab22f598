import { existsSync } from 'node:fs'
import { refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { listed } from '../../../shared/words.ts'
import { probeAnsible } from '../../ansible/installations.ts'
import { readProjectConfig, type Setting } from '../../ansible/project-config.ts'
import type { TdpCollection } from '../../bundles/tdp/model.ts'
import type { Reach } from './playbook-reach.ts'
import type { Site } from './site.ts'

const CORE = 'tosit.tdp'
const BECOME: Setting = { env: ['ANSIBLE_BECOME'], ini: ['privilege_escalation.become'] }
const CHOOSE = "Choose another Ansible in the cluster's settings."

function compareVersions(left: string, right: string): number {
  const [ours, theirs] = [left, right].map((version) => version.split('.').map((part) => parseInt(part) || 0))
  return [0, 1, 2].map((place) => (ours![place] ?? 0) - (theirs![place] ?? 0)).find((step) => step !== 0) ?? 0
}

/** Bounds such as `>=2.14,<2.18`. Any other clause is left for Ansible to judge. */
function satisfies(version: string, requirement: string): boolean {
  return [...requirement.matchAll(/([<>])(=?)\s*([\d.]+)/g)].every(([, side, orEqual, bound]) => {
    const difference = compareVersions(version, bound!)
    return difference === 0 ? orEqual === '=' : difference < 0 === (side === '<')
  })
}

export function versionProblems(version: string, collections: readonly TdpCollection[]): Problem[] {
  return collections.flatMap(({ name, galaxyName, requiresAnsible }) => {
    if (galaxyName === CORE && satisfies(version, '>=2.19')) {
      const message = `On ansible-core ${version}, ${name} leaves its variables unexpanded without failing. It needs 2.14 to 2.17.`
      return { message, remedy: CHOOSE }
    }
    if (requiresAnsible === null || satisfies(version, requiresAnsible)) return []
    return { message: `${name} needs ansible-core ${requiresAnsible}, and this is ${version}.`, remedy: CHOOSE }
  })
}

function missingContent(reaches: ReadonlyMap<string, Reach>, kind: 'collection' | 'role'): Problem[] {
  const uses = [...reaches].flatMap(([operation, { missingCollections, missingRoles }]) =>
    [...(kind === 'role' ? missingRoles : missingCollections)].map((name) => ({ name, operation })),
  )
  return [...Map.groupBy(uses, ({ name }) => name)].map(([name, users]) => ({
    message: `The ${kind} ${name} is not installed, and is used by ${listed(
      users.map(({ operation }) => operation),
      3,
    )}.`,
    remedy: `Run "ansible-galaxy ${kind} install ${name}".`,
  }))
}

function coreWarnings({ folder }: Site, version: string): string[] {
  return [
    satisfies(version, '>=2.18') && `${CORE} is known to work on ansible-core 2.14 to 2.17, and this is ${version}.`,
    readProjectConfig(folder).valueOf(BECOME) === undefined &&
      `${CORE} expects "become = true" in the site's ansible.cfg, which does not set it.`,
  ].filter((warning) => warning !== false)
}

/** Refuses a run that would fail, or go wrong silently, for want of something on this machine. Returns lesser doubts. */
export async function checkReadiness(
  site: Site,
  collections: readonly TdpCollection[],
  reaches: ReadonlyMap<string, Reach>,
): Promise<string[]> {
  const { version, problem } = await probeAnsible(site.executable)
  refuseIfAny(
    [
      ...(existsSync(site.folder)
        ? []
        : [
            { message: `The site folder ${site.folder} is gone.`, remedy: "Choose another in the cluster's settings." },
          ]),
      ...(problem ? [{ message: problem, remedy: CHOOSE }] : versionProblems(version!, collections)),
      ...missingContent(reaches, 'collection'),
      ...missingContent(reaches, 'role'),
    ],
    'This machine is not ready to run the plan.',
  )
  return collections.some(({ galaxyName }) => galaxyName === CORE) ? coreWarnings(site, version!) : []
}
