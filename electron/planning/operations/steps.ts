import { chain, newStep, type Edge, type Step } from '../../../shared/plan.ts'
import { counted } from '../../../shared/words.ts'
import { withoutSecrets } from '../../ansible/typed-variables.ts'
import type { Operation, PlacedCatalogue } from '../../bundles/tdp/catalogue.ts'
import { waitsOf } from './parallel.ts'
import { isTemplate } from './playbook-reach.ts'
import { secondsOfSleep } from './rows.ts'
import { limitOf, type Stage } from './stages.ts'

/** `everyHost` is the upper bound for a play whose hosts are a template. */
export function operationStep(
  catalogue: PlacedCatalogue,
  operation: Operation,
  everyHost: string[],
  limit: string[] | null = null,
): Step {
  const { name, service, playbook } = operation
  const common = { id: name, title: name, fold: service }
  if (!playbook) return newStep({ ...common, type: 'noop' })
  const hostsAtMost = limit === null && playbook.patterns.flat().some(isTemplate)
  const hosts = limit ?? (hostsAtMost ? everyHost : [...catalogue.hostsOf(operation)])
  if (hosts.length === 0)
    return newStep({ ...common, type: 'noop', details: [`No host matches ${playbook.patterns.flat().join(', ')}.`] })
  const details = [`Runs the playbook of ${catalogue.collections[playbook.collection]!.name}.`]
  return newStep({
    ...common,
    type: 'ansible',
    hosts,
    hostsAtMost,
    details,
    split: playbook.canLimit ? 'ask' : 'never',
  })
}

function stageStep(catalogue: PlacedCatalogue, stage: Stage, everyHost: string[]): Step {
  const [row] = stage
  const seconds = secondsOfSleep(row)
  if (seconds !== undefined)
    return newStep({ id: row.operation, title: `Wait ${counted(seconds, 'second')}`, type: 'sleep' })
  const step = operationStep(catalogue, catalogue.operations.get(row.operation)!, everyHost, limitOf(stage))
  return {
    ...step,
    title: row.host !== null && stage.length === 1 ? `${step.title} on ${row.host}` : step.title,
    details: [...step.details, ...(row.extraVars ?? []).map((text) => `With ${withoutSecrets(text)}.`)],
  }
}

/** A step's id is its operation, followed by ` #2` and so on where that comes again. */
export function stepsOf(catalogue: PlacedCatalogue, stages: readonly Stage[], everyHost: string[]): Step[] {
  const uses = new Map<string, number>()
  let fold: string | null = null
  return stages.map((stage) => {
    const step = stageStep(catalogue, stage, everyHost)
    const use = (uses.get(step.id) ?? 0) + 1
    uses.set(step.id, use)
    // A sleep is drawn with the restart that it follows.
    fold = step.fold ?? fold
    return { ...step, fold, id: use === 1 ? step.id : `${step.id} #${use}` }
  })
}

export interface Ordering {
  serial: boolean
  delegatedHosts: (operation: string) => readonly string[]
}

export function edgesOf(
  catalogue: PlacedCatalogue,
  stages: readonly Stage[],
  steps: readonly Step[],
  { serial, delegatedHosts }: Ordering,
): Edge[] {
  if (serial) return chain(steps)
  const occupants = stages.map(([{ operation }], index) => ({
    operation: catalogue.operations.get(operation),
    hosts: [...steps[index]!.hosts, ...delegatedHosts(operation)],
  }))
  return waitsOf(catalogue, occupants).flatMap((awaited, index) =>
    awaited.map((earlier): Edge => ({ from: steps[earlier]!.id, to: steps[index]!.id, when: 'success' })),
  )
}
