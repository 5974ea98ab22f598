import { join } from 'node:path'
import type { Step } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import { DEFAULT_REBOOT_SETTINGS, LONGEST_REBOOT_SECONDS } from '../../../shared/reboot.ts'
import { entriesOf, isMapping, mappingOf, unsafe, type Mapping, type Value } from '../../../shared/value.ts'
import { listed } from '../../../shared/words.ts'
import type { JobInventory } from '../../ansible/inventory/job-inventory.ts'
import type { PlaybookJob } from '../../ansible/playbook-job.ts'
import { writeYaml } from '../../formats/yaml/write.ts'
import { ownBootId } from '../../platform/boot-id.ts'
import { resourcePath } from '../../platform/installation.ts'
import type { Store } from '../../store/store.ts'
import type { ActiveJob, Work } from '../run-kind.ts'
import { clusterAccess } from './nodes.ts'
import { deliveryOrder, taskOrder, type Order } from './orders.ts'
import type { PluginsState } from './state.ts'
import { hookRecord } from './steps.ts'

/** Neither a plugin's commands nor an operator's settings are templates. */
function asText(subject: Value): Value {
  if (typeof subject === 'string') return unsafe(subject)
  if (Array.isArray(subject)) return subject.map(asText)
  return isMapping(subject) ? mappingOf(entriesOf(subject).map(([key, item]) => [key, asText(item)])) : subject
}

function groupOf(hosts: readonly string[]): Mapping {
  return { hosts: mappingOf(hosts.map((name) => [name, {}])) }
}

/** A name that the inventory has lost would be taken for an address. */
function accessTo(store: Store, state: PluginsState, names: readonly string[], job: ActiveJob): JobInventory {
  const access = clusterAccess(store, state.clusterId, job.privateDir, state.vaultPasswords)
  const wanted = new Set(names)
  const hosts = access.hosts.filter(({ name }) => wanted.has(name))
  const gone = [...wanted.difference(new Set(hosts.map(({ name }) => name)))]
  if (gone.length > 0) throw new Refusal('conflict', `The cluster no longer has an enabled host named ${listed(gone)}.`)
  return { ...access, hosts, secrets: [...access.secrets, ...state.astute.secrets] }
}

export async function preparePluginStep(store: Store, state: PluginsState, step: Step, job: ActiveJob): Promise<Work> {
  const work = state.steps[step.id]!
  const masters = work.master === null ? [] : [work.master]
  const access = accessTo(store, state, [...step.hosts, ...masters], job)

  function playbookJob({ playbook, variables }: Order): PlaybookJob {
    const projectDir = resourcePath('ansible', 'fuel')
    return {
      ...access,
      inventory: { ...access.inventory, fuel_targets: groupOf(step.hosts), fuel_master: groupOf(masters) },
      projectDir,
      playbooks: [...masters.map(() => 'master.yml'), playbook].map((name) => join(projectDir, name)),
      extraVars: { fuel: asText({ ...variables, folder: state.folder, console_boot_id: ownBootId() }) },
    }
  }

  if (work.type === 'delivery')
    return { type: 'ansible', job: playbookJob(await deliveryOrder(state, work.payload, job.privateDir)) }
  const { task } = work
  const preface = ['Run hook', '---', ...writeYaml(hookRecord(work, step.hosts)).trimEnd().split('\n')]
  if (task.type === 'reboot') {
    const own = new Set(step.hosts)
    const order = {
      ...DEFAULT_REBOOT_SETTINGS,
      timeoutSeconds: Math.min(task.timeout || Infinity, LONGEST_REBOOT_SECONDS),
      targets: access.hosts.filter(({ name }) => own.has(name)),
      vaultPasswords: state.vaultPasswords,
    }
    return { type: 'reboot', order, preface }
  }
  return {
    type: 'ansible',
    job: playbookJob(await taskOrder(work, task, job.privateDir)),
    preface,
  }
}

/** Names the task that failed the run, as Fuel does. */
export function failureNotes({ steps }: PluginsState, failedStep: Step | undefined): string[] {
  const work = failedStep && steps[failedStep.id]
  return work?.type === 'hook' ? [`Failed to execute hook '${work.task.diagnosticName}'.`] : []
}
