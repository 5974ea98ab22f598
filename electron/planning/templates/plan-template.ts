import { join } from 'node:path'
import { LOCAL } from '../../../shared/nodes.ts'
import { newStep, type Plan, type Step } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import { fieldLabels, type TemplateRequest } from '../../../shared/template.ts'
import type { GivenVaultPasswords } from '../../../shared/vault.ts'
import { listed } from '../../../shared/words.ts'
import type { JobHost } from '../../ansible/playbook-job.ts'
import { requireInstanceGroups } from '../../ansible/remote/instance-groups.ts'
import type { Store } from '../../store/store.ts'
import { requireVaultPasswords } from '../../topology/inventory/vaults.ts'
import { getObjects } from '../../topology/objects.ts'
import { clusterRoutingOf } from '../placement/cluster-routing.ts'
import { routeHosts } from '../routing/buckets.ts'
import type { Planned } from '../run-kind.ts'
import { divide, undivided, type Division, type Share } from './division.ts'
import { extraVariables, withWebhook } from './extra-variables.ts'
import { launchSettings, refuseStrayAnswers, type LaunchSettings } from './launch-settings.ts'
import { allowedHosts, limitsOf, reachOf, type Allowed } from './reach.ts'
import type { TemplateState } from './state.ts'

export function divideLaunch({ template, input, options, inventory, hosts }: LaunchSettings): Division {
  if (input.callingHostId !== undefined) return undivided(inventory)
  const variable = input.prompts.instanceGroups ? '' : template.instanceGroupRoutingVar
  return divide(inventory, variable, Math.min(options.sliceCount, hosts.length))
}

/** For a job that no variable routes, in order of preference. */
function ordinaryGroups(store: Store, { template, input, options }: LaunchSettings): string[] {
  const fallsBack = !input.prompts.instanceGroups && !template.preventFallback
  const ofCluster = fallsBack ? clusterRoutingOf(store, options.clusterId).instanceGroups : []
  const groups = new Set([...options.instanceGroups, ...ofCluster])
  return groups.size > 0 ? [...groups] : [LOCAL]
}

/** Those that the template's author did not choose. A bucket counts even where a limit skips it. */
function chosenGroups({ template, input }: LaunchSettings, { shares }: Division): string[] {
  const prompted = (input.prompts.instanceGroups ?? []).filter((name) => !template.instanceGroups.includes(name))
  return [...prompted, ...shares.flatMap(({ group }) => group ?? [])]
}

function detailsOf({ playbook, options }: LaunchSettings): string[] {
  const texts = (['limit', 'tags', 'skipTags'] as const).filter((field) => options[field])
  return [
    playbook.path,
    ...texts.map((field) => `${fieldLabels[field]}: ${options[field]}.`),
    ...(options.check ? ['Check mode: tasks report what they would change.'] : []),
  ]
}

function jobOf({ template, playbook, input, options }: LaunchSettings): TemplateState['job'] {
  return {
    ...extraVariables(
      withWebhook(template.variables, input.webhook),
      input.prompts.variables ?? '',
      playbook.prompts,
      input.answers ?? {},
    ),
    projectDir: playbook.root,
    playbooks: [join(playbook.root, playbook.path)],
    tags: options.tags,
    args: [
      ...(options.skipTags ? [`--skip-tags=${options.skipTags}`] : []),
      ...(options.check ? ['--check'] : []),
      ...(options.diff ? ['--diff'] : []),
    ],
    verbosity: options.verbosity,
    forks: options.forks || undefined,
  }
}

function warningsOf({ ignored }: LaunchSettings, skipped: Step[]): string[] {
  const fields = listed(
    ignored.map((field) => fieldLabels[field]),
    ignored.length,
  )
  return [
    ...(ignored.length > 0 ? [`Ignored, since the template does not ask for them: ${fields}.`] : []),
    ...(skipped.length > 0
      ? [`Skipped, having no host to work on: ${listed(skipped.map(({ title }) => title))}.`]
      : []),
  ]
}

function stepsOf(store: Store, settings: LaunchSettings, shares: Share[], allowed: Allowed): Step[] {
  const ordinary = ordinaryGroups(store, settings)
  return shares.map((share) => {
    const { id, title, group } = share
    const reach = reachOf(settings, share, allowed)
    return newStep({
      ...reach,
      id,
      title: title ?? settings.playbook.path,
      type: 'ansible',
      timeoutSeconds: settings.options.timeoutSeconds || null,
      onFailure: 'branch',
      details: detailsOf(settings),
      buckets: [{ instanceGroups: group === null ? ordinary : [group], hosts: reach.hosts, value: group }],
    })
  })
}

function routingOf({ inventory }: LaunchSettings, variable: string, steps: Step[]): Plan['routing'] {
  const reached = new Set(steps.flatMap(({ hosts }) => hosts))
  return { variable, hosts: routeHosts(inventory, variable).filter(({ host }) => reached.has(host)) }
}

function machinesOf(store: Store, { hosts }: LaunchSettings, steps: Step[]): JobHost[] {
  const reached = new Set(steps.flatMap((step) => step.hosts))
  const ids = hosts.filter(({ name }) => reached.has(name)).map(({ id }) => id)
  return getObjects(store, ids, 'host').map(({ id, originalId, name }) => ({ id: originalId ?? id, name }))
}

export function planDivision(
  store: Store,
  settings: LaunchSettings,
  division: Division,
  vaultPasswords: GivenVaultPasswords = {},
): Planned<TemplateState> {
  const { template, playbook, input, options } = settings
  const { clusterId } = options
  const chosen = chosenGroups(settings, division)
  requireInstanceGroups(store, chosen)
  const allowed = allowedHosts(settings)
  const { steps = [], skipped = [] } = Object.groupBy(
    stepsOf(store, settings, division.shares, allowed),
    ({ hosts }) => (hosts.length === 0 && division.by !== 'nothing' ? 'skipped' : 'steps'),
  )
  if (steps.length === 0)
    throw new Refusal('invalid', `The limit and the plays of ${playbook.path} leave no enabled host.`)
  const job = jobOf(settings)
  requireVaultPasswords(store, clusterId, vaultPasswords)
  return {
    objectId: clusterId,
    chosenGroups: chosen,
    machines: machinesOf(store, settings, steps),
    plan: {
      title: template.name,
      clusterId,
      steps,
      edges: [],
      warnings: warningsOf(settings, skipped),
      ...(division.by === 'routing' && { routing: routingOf(settings, division.variable, steps) }),
    },
    state: { input, clusterId, division, limits: limitsOf(settings, division, allowed), job, vaultPasswords },
  }
}

export function planTemplate(store: Store, request: TemplateRequest): Planned<TemplateState> {
  const settings = launchSettings(store, request)
  refuseStrayAnswers(settings)
  return planDivision(store, settings, divideLaunch(settings), request.vaultPasswords)
}
