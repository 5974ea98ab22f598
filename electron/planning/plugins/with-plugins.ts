import { chain, type Edge, type Plan, type Step } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import type { GivenVaultPasswords } from '../../../shared/vault.ts'
import type { ActiveRun, RunKind } from '../run-kind.ts'
import { planPlugins, type PluginsPlan } from './plan-plugins.ts'
import { failureNotes, preparePluginStep } from './prepare-step.ts'
import type { PluginsState } from './state.ts'

interface Surroundable {
  withPlugins?: boolean | undefined
  vaultPasswords?: GivenVaultPasswords | undefined
}

/** The plugins' state rides in that of the deployment, whose kind keeps the keys that it does not know. */
type Surrounded<State> = State & { plugins?: PluginsState }

/** Every first step of the deployment waits for `before`, and `after` waits for every last one. */
function surround(plan: Plan, { before, after, warnings }: PluginsPlan): Plan {
  const [entered, left] = [new Set(plan.edges.map(({ to }) => to)), new Set(plan.edges.map(({ from }) => from))]
  const join = (sources: Step[], targets: Step[]): Edge[] =>
    sources.flatMap((source) => targets.flatMap((target) => chain([source, target])))
  const firsts = plan.steps.filter(({ id }) => !entered.has(id))
  const lasts = plan.steps.length > 0 ? plan.steps.filter(({ id }) => !left.has(id)) : before.slice(-1)
  return {
    ...plan,
    steps: [...before, ...plan.steps, ...after],
    edges: [
      ...chain(before),
      ...join(before.slice(-1), firsts),
      ...plan.edges,
      ...join(lasts, after.slice(0, 1)),
      ...chain(after),
    ],
    warnings: [...plan.warnings, ...warnings],
  }
}

/** Lets a request of this kind ask for the cluster's plugin tasks around its own steps. The kind never sees theirs. */
export function withPlugins<Request extends Surroundable, State extends object>(
  kind: RunKind<Request, State>,
): RunKind<Request, Surrounded<State>> {
  const pluginsAt = ({ state: { plugins } }: ActiveRun<Surrounded<State>>, step?: Step): PluginsState | undefined =>
    step && plugins && Object.hasOwn(plugins.steps, step.id) ? plugins : undefined
  return {
    ...kind,
    async plan(store, request, earlier) {
      const planned = await kind.plan(store, request, earlier)
      if (!request.withPlugins) return planned
      const { clusterId } = planned.plan
      if (clusterId === null) throw new Refusal('invalid', 'Plugins surround only the runs of a cluster.')
      const plugins = planPlugins(store, { clusterId, vaultPasswords: request.vaultPasswords })
      const machines = new Map([...plugins.machines, ...(planned.machines ?? [])].map((host) => [host.id, host]))
      return {
        ...planned,
        plan: surround(planned.plan, plugins),
        machines: [...machines.values()],
        state: { ...planned.state, plugins: plugins.state },
      }
    },
    prepare(run, step, job) {
      const plugins = pluginsAt(run, step)
      return plugins ? preparePluginStep(run.store, plugins, step, job) : kind.prepare(run, step, job)
    },
    stepEnded:
      kind.stepEnded &&
      ((run, step, status) => {
        if (!pluginsAt(run, step)) kind.stepEnded!(run, step, status)
      }),
    ended(run, status, failedStep) {
      const plugins = pluginsAt(run, failedStep)
      const notes = kind.ended?.(run, status, plugins ? undefined : failedStep) ?? []
      return plugins ? [...notes, ...failureNotes(plugins, failedStep)] : notes
    },
  }
}
