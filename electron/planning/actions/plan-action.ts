import type { ActionRequest } from '../../../shared/launch.ts'
import type { FormDescription } from '../../../shared/parameters.ts'
import { newStep, type Plan, type Step } from '../../../shared/plan.ts'
import { Refusal, refuseIfAny } from '../../../shared/problem.ts'
import { lookUp } from '../../../shared/value.ts'
import { listed } from '../../../shared/words.ts'
import { bundleRoot, getBundle } from '../../bundles/library.ts'
import type { Store } from '../../store/store.ts'
import { acceptLaunchForm, describeLaunchForm } from '../../topology/config/launch-form.ts'
import { clusterIdOf, displayNameOf } from '../../topology/objects.ts'
import type { Earlier, Planned } from '../run-kind.ts'
import { isReboot } from '../reboot/reboot-script.ts'
import { acceptMappingChange, NO_DELTA } from './mapping-change.ts'
import { missingScripts, refuseIfObstructed, unsupported } from './obstacles.ts'
import { findOffer, type Offer } from './offers.ts'
import { narrowHosts, type NarrowedForecast } from './playbook-hosts.ts'
import { rehearse, type Forecast } from './rehearsal.ts'
import { asIfResumed, unmasked } from './resume.ts'
import { readScope } from './scope.ts'
import { arrangeScripts } from './script-steps.ts'
import type { ActionState } from './state.ts'
import { actionScripts, launchParameters, type Rendering } from './templates.ts'

function renderingOf(store: Store, { action, owner, target, group, upgradeTo }: Offer): Rendering {
  return {
    store,
    action,
    scope: readScope(store, owner.id),
    root: bundleRoot(store, getBundle(store, upgradeTo ?? owner.prototype!.bundleId)),
    upgrade: upgradeTo !== undefined,
    groups: { delta: NO_DELTA, targetIds: target.id === owner.id ? (group?.hostIds ?? []) : [target.id] },
  }
}

export function launchFormOf(store: Store, offer: Offer): FormDescription {
  return describeLaunchForm(store, offer.owner, launchParameters(renderingOf(store, offer)))
}

function acceptForm(rendering: Rendering, submitted: ActionRequest['form']): ActionState['launchForm'] {
  const parameters = launchParameters(rendering)
  if (parameters.length > 0)
    return { parameters, form: acceptLaunchForm(rendering.store, rendering.scope.owner, parameters, submitted) }
  if (Object.keys(submitted?.values ?? {}).length === 0) return null
  throw new Refusal('invalid', `${rendering.action.displayName} has no form. Launch it without values.`)
}

function splitOf({ params }: Forecast['script']): Step['split'] {
  const declared = lookUp(params, 'windlass_split')
  return declared === true ? 'allowed' : declared === false ? 'never' : 'ask'
}

function stepOf(
  { id, script, fold, hosts, hostsAtMost, details }: NarrowedForecast,
  targetIds: ReadonlySet<number>,
): Step {
  if (isReboot(script))
    return newStep({
      id,
      fold,
      title: script.displayName,
      type: 'reboot',
      split: 'allowed',
      details,
      hosts: hosts.map(({ name }) => name),
    })
  const targets = hosts.filter((host) => targetIds.has(host.id)).map(({ name }) => name)
  const target = targets.length > 0 ? [`target: ${listed(targets)}`] : []
  const reach = { hosts: hosts.map(({ name }) => name), hostsAtMost }
  return newStep({
    id,
    fold,
    title: script.displayName,
    type: script.type,
    split: splitOf(script),
    details: [...details, ...target],
    ...reach,
  })
}

function arrivalsIn(forecasts: Forecast[], present: { name: string }[]): Plan['arrivals'] {
  const coming = new Map(
    forecasts.flatMap(({ hosts }) => hosts.map(({ name, originalId }) => [name, originalId] as const)),
  )
  for (const { name } of present) coming.delete(name)
  return [...coming].flatMap(([name, originalId]) => (originalId === null ? [] : { name, originalId }))
}

export function planAction(store: Store, request: ActionRequest, earlier?: Earlier<ActionState>): Planned<ActionState> {
  function plan(): Planned<ActionState> {
    const offer = findOffer(store, request)
    refuseIfObstructed(store, earlier ? unmasked(offer) : offer)
    return planOffer(store, offer, request, earlier)
  }
  return earlier ? asIfResumed(store, earlier, plan) : plan()
}

export function planOffer(
  store: Store,
  offer: Offer,
  request: Pick<ActionRequest, 'form' | 'mapping' | 'verbose' | 'blocking'>,
  earlier?: Earlier<ActionState>,
): Planned<ActionState> {
  const { action, owner, target, group, upgradeTo } = offer
  const rendering = renderingOf(store, offer)
  const { scope, root } = rendering
  const launchForm = acceptForm(rendering, request.form)
  const launchDelta = earlier?.state.launchDelta ?? acceptMappingChange(store, scope, action, request.mapping)
  const groups = { ...rendering.groups, delta: earlier?.state.delta ?? launchDelta }
  const scripts = actionScripts(
    { ...rendering, groups: { ...groups, delta: launchDelta } },
    launchForm,
    request.verbose,
  )
  refuseIfAny(
    missingScripts(scripts).map((feature) => ({ message: unsupported(feature) })),
    `${action.displayName} cannot be launched.`,
  )
  const { steps, edges } = arrangeScripts(scripts)
  const settled = earlier?.areSettled(steps.map(({ script, fold }) => ({ title: script.displayName, fold })))
  const forecasts = rehearse(store, { action, ownerId: owner.id, upgradeTo, ...groups }, scope, steps, settled)
  return {
    objectId: target.id,
    plan: {
      title: `${action.displayName} on ${group ? `${group.name} of ` : ''}${displayNameOf(target)}`,
      intent:
        target.type === 'cluster' || target.type === 'host'
          ? action.displayName
          : `${action.displayName} ${displayNameOf(target)}`,
      clusterId: clusterIdOf(target),
      steps: narrowHosts(root, forecasts, edges).map((forecast) => stepOf(forecast, new Set(groups.targetIds))),
      edges,
      arrivals: arrivalsIn(forecasts, scope.hosts),
      warnings: [...new Set(forecasts.flatMap(({ warnings }) => warnings))],
    },
    state: {
      ...groups,
      action,
      ownerId: owner.id,
      targetHostId: target.id === owner.id ? null : target.id,
      groupId: group?.id,
      upgradeTo,
      blocking: request.blocking,
      root,
      steps,
      launchForm,
      verbose: request.verbose,
      launchDelta,
      parting: earlier?.state.parting,
    },
  }
}
