import { Refusal, refuseIfAny } from '../../../shared/problem.ts'
import type { DagSelection, PlanRow } from '../../../shared/tdp.ts'
import type { Catalogue, Operation, PlacedCatalogue } from '../../bundles/tdp/catalogue.ts'
import { reachable } from '../../bundles/tdp/dag.ts'
import { globExpression } from '../../formats/inventory/patterns.ts'
import { compilePythonRegex } from '../../formats/python-regex.ts'
import { isRealRestart, runsOn, suggestion, thenSleep } from './rows.ts'

function whyNoNode({ operations, order }: Catalogue, name: string): string {
  const node = operations.get(name)?.node
  if (node) return `${name} takes the place of ${node}. Name that one, and ask for a restart or stop.`
  return node === null
    ? `${name} is outside the DAG. Run it by name.`
    : `There is no operation ${name}.${suggestion(name, order)}`
}

function selectedNodes(catalogue: Catalogue, { sources = [], targets = [] }: DagSelection): readonly string[] {
  const { order, dependencies, dependents } = catalogue
  if (sources.length > 0 && targets.length > 0) throw new Refusal('invalid', 'Give sources or targets, not both.')
  const named = [...sources, ...targets]
  refuseIfAny(
    named.filter((name) => !dependencies.has(name)).map((name) => ({ message: whyNoNode(catalogue, name) })),
    'Sources and targets must be nodes of the DAG.',
  )
  if (named.length === 0) return order
  const selected = reachable(sources.length > 0 ? dependents : dependencies, named)
  return order.filter((name) => selected.has(name))
}

function selectedOperations(catalogue: Catalogue, selection: DagSelection): Operation[] {
  const { restart, stop, filter, filterType, reverse } = selection
  if (restart && stop) throw new Refusal('invalid', 'Ask for a restart or a stop, not both.')
  const inPlaceOfStart = restart ? 'restart' : stop ? 'stop' : 'start'
  const pattern = filter ? compilePythonRegex(filterType === 'regex' ? filter : globExpression(filter)) : undefined
  const operations = selectedNodes(catalogue, selection)
    .map((name) => catalogue.operations.get(name)!)
    .map((node) => (node.action === 'start' ? catalogue.operations.get(`${node.entity}_${inPlaceOfStart}`)! : node))
    .filter(({ name }) => !pattern || pattern.match(name))
  if (operations.length === 0)
    throw new Refusal('invalid', filter ? `No selected operation matches ${filter}.` : 'The DAG has no operation.')
  return reverse ? operations.reverse() : operations
}

function limitsOf(catalogue: PlacedCatalogue, operation: Operation, hosts: string[]): PlanRow['host'][] {
  if (hosts.length === 0 || !operation.playbook) return [null]
  const own = hosts.filter((host) => runsOn(catalogue, operation, host))
  return operation.playbook.canLimit || own.length === 0 ? own : [null]
}

/** A part of the DAG, in reference order. */
export function planDag(catalogue: PlacedCatalogue, selection: DagSelection): PlanRow[] {
  const hosts = [...new Set(selection.hosts)]
  return selectedOperations(catalogue, selection).flatMap((operation) => {
    const rolls = isRealRestart(operation) && catalogue.hostsOf(operation).length > 0
    return limitsOf(catalogue, operation, hosts).flatMap((host) =>
      thenSleep({ operation: operation.name, host }, rolls ? selection.rollingInterval : undefined),
    )
  })
}
