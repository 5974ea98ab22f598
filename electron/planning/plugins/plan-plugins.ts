import type { Step } from '../../../shared/plan.ts'
import type { Platform, PluginsRequest, PluginStage } from '../../../shared/plugins.ts'
import { Refusal, refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { counted } from '../../../shared/words.ts'
import { connectionsOf } from '../../ansible/connections.ts'
import type { JobHost } from '../../ansible/playbook-job.ts'
import { MASTER, topFolder } from '../../bundles/fuel/model.ts'
import { bundleRoot } from '../../bundles/library.ts'
import type { Store } from '../../store/store.ts'
import { getObject } from '../../topology/objects.ts'
import { requireVaultPasswords } from '../../topology/inventory/vaults.ts'
import { pluginsOf, type LoadedPlugin } from '../../topology/plugins/enabled.ts'
import { platformOf } from '../../topology/plugins/platform.ts'
import { PluginSettings } from '../../topology/plugins/settings.ts'
import { astuteOf } from './astute.ts'
import { fitWarnings, misfits, releaseFor } from './fit.ts'
import { nodesOfRole, nodesOfTask, readNodes, type Node, type Nodes } from './nodes.ts'
import type { Hook, PluginsState } from './state.ts'
import { deliveryStep, orderTasks, taskStep, type Placed } from './steps.ts'
import { transfersOf } from './transfers.ts'

const PRIORITY_STEP = 100

export interface PluginsPlan {
  /** The deliveries, then the tasks of `pre_deployment`. */
  before: Step[]
  after: Step[]
  warnings: string[]
  machines: JobHost[]
  state: PluginsState
}

interface Site {
  store: Store
  clusterId: number
  platform: Platform
  nodes: Nodes
}

interface Assigned extends Placed<LoadedPlugin> {
  hosts: Node[]
  hook: Hook
}

function masterOf({ store, nodes: { master } }: Site): string {
  const remedy = "Name one of the cluster's enabled hosts as its master, under Plugins."
  const refusal = (message: string): Refusal => new Refusal('invalid', message, [{ message, remedy }])
  if (!master) throw refusal('It needs the master, and the cluster names no host for that role.')
  if (connectionsOf(store, [master.id])[0]!.connection.local)
    throw refusal(`It needs the master, which is never this machine, but ${master.name} is local.`)
  return master.name
}

function assign(site: Site, placed: Placed<LoadedPlugin>, index: number): Assigned {
  const { plugin, task } = placed
  const release = releaseFor(plugin, site.platform)!
  const payload = { root: bundleRoot(site.store, plugin), topFolder: topFolder(plugin), release }
  const hosts = nodesOfTask(site.nodes, task)
  const transfers = hosts.length > 0 ? transfersOf(task, payload, site.clusterId) : []
  const needsMaster = [task.roles].flat().includes(MASTER) || transfers.some(({ origin }) => origin === 'master')
  const priority = (index + 1) * PRIORITY_STEP
  const master = needsMaster ? masterOf(site) : null
  return { ...placed, hosts, hook: { type: 'hook', payload, task, priority, transfers, master } }
}

function assignAll(site: Site, tasks: Placed<LoadedPlugin>[], problems: Problem[]): Assigned[] {
  return tasks.flatMap((placed, index) => {
    try {
      return assign(site, placed, index)
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      const task = `Task ${placed.position} of ${placed.plugin.name}`
      problems.push(...error.problems.map(({ message, remedy }) => ({ message: `${task}: ${message}`, remedy })))
      return []
    }
  })
}

function roleWarnings(nodes: Nodes, assigned: readonly Assigned[]): string[] {
  const uses = assigned.flatMap(({ task, hosts }) =>
    [task.roles].flat().map((role) => ({ role, isLeftOut: hosts.length === 0, isEveryHost: task.roles === '*' })),
  )
  return [...Map.groupBy(uses, ({ role }) => role)]
    .filter(([role, alike]) => alike.some((use) => (use.isEveryHost ? use.isLeftOut : !nodesOfRole(nodes, role)[0])))
    .map(([role, alike]) => {
      const leftOut = alike.filter(({ isLeftOut }) => isLeftOut).length
      return `The role ${role} matches no host${leftOut > 0 ? `, which leaves out ${counted(leftOut, 'task')}` : ''}.`
    })
}

/** What stands in the way of one plugin before its tasks are looked at. */
export function obstaclesToPlugin(
  store: Store,
  clusterId: number,
  plugin: LoadedPlugin,
  platform: Platform,
): Problem[] {
  const unset = new PluginSettings(store, clusterId, plugin).problems()
  return [
    ...misfits(plugin, platform),
    ...unset.map(({ field, message }) => ({
      message: `The setting ${field} of ${plugin.name} is not valid: ${message}`,
    })),
  ]
}

function readSite(store: Store, { clusterId, vaultPasswords }: Omit<PluginsRequest, 'kind'>): Site {
  if (getObject(store, clusterId, 'cluster').clusterKind !== 'adcm')
    requireVaultPasswords(store, clusterId, vaultPasswords)
  const platform = platformOf(store, clusterId)
  return { store, clusterId, platform, nodes: readNodes(store, clusterId, platform) }
}

const namesOf = (hosts: Iterable<Node>): string[] => [...new Set(hosts)].map(({ name }) => name)

/** Changes nothing. Refuses with every reason why the cluster's enabled plugins cannot run. */
export function planPlugins(store: Store, request: Omit<PluginsRequest, 'kind'>): PluginsPlan {
  const { clusterId, stage, vaultPasswords } = request
  const site = readSite(store, request)
  const { platform, nodes } = site
  const plugins = pluginsOf(store, clusterId)
  const problems = plugins.flatMap((plugin) => obstaclesToPlugin(store, clusterId, plugin, platform))
  const tasks = orderTasks(plugins.filter((plugin) => misfits(plugin, platform).length === 0))
  const assigned = assignAll(site, stage ? tasks.filter(({ task }) => task.stage === stage) : tasks, problems)
  refuseIfAny(problems, 'The plugins cannot run.')

  const due = assigned.filter(({ hosts }) => hosts.length > 0)
  const hooks = due.map((placed) => ({ step: taskStep(placed, namesOf(placed.hosts)), work: placed.hook }))
  const deliveries = [...Map.groupBy(due, ({ plugin }) => plugin)].map(([plugin, own]) => ({
    step: deliveryStep(plugin, namesOf(own.flatMap(({ hosts }) => hosts)), platform.folder),
    work: {
      type: 'delivery' as const,
      payload: own[0]!.hook.payload,
      master: own.find(({ hook }) => hook.master !== null)?.hook.master ?? null,
    },
  }))
  const stepsOf = (wanted: PluginStage): Step[] =>
    hooks.filter(({ work }) => work.task.stage === wanted).map(({ step }) => step)
  const configured = plugins.map((plugin) => ({
    plugin,
    values: new PluginSettings(store, clusterId, plugin).values(),
  }))
  return {
    before: [...deliveries.map(({ step }) => step), ...stepsOf('pre_deployment')],
    after: stepsOf('post_deployment'),
    warnings: [...plugins.flatMap((plugin) => fitWarnings(plugin, platform)), ...roleWarnings(nodes, assigned)],
    machines: [...new Set(due.flatMap(({ hosts }) => hosts))].map(({ machineId, name }) => ({ id: machineId, name })),
    state: {
      clusterId,
      vaultPasswords,
      folder: platform.folder,
      astute: astuteOf(clusterId, platform, nodes, configured),
      steps: Object.fromEntries([...deliveries, ...hooks].map(({ step, work }) => [step.id, work])),
    },
  }
}
