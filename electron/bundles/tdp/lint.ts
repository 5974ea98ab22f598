import type { Problem } from '../../../shared/problem.ts'
import { placeOf, type Catalogue, type Operation } from './catalogue.ts'
import type { DagEntry } from './model.ts'

const LIFECYCLE = ['install', 'config', 'start', 'init']

function dependencyFaults({ name, service, action }: Operation, other: Operation): string[] {
  return [
    other.action === 'start' &&
      other.service !== service &&
      `${name} depends on ${other.name}, the start of another service, rather than on an init.`,
    action === 'install' && other.action !== 'install' && `${name} depends on ${other.name}, which is not an install.`,
  ].filter((fault) => fault !== false)
}

function noopFaults({ name, playbook }: Operation, { flaggedNoop }: DagEntry, everFlagged: Set<string>): string[] {
  if (playbook && flaggedNoop) return [`${name} is flagged noop but has a playbook, which will run.`]
  if (playbook || everFlagged.has(name)) return []
  return [`${name} is not flagged noop but has no playbook ${name}.yml, so it does nothing.`]
}

function entryWarnings({ collections, operations }: Catalogue): Problem[] {
  const everFlagged = new Set(
    collections.flatMap(({ entries }) => entries.flatMap((entry) => (entry.flaggedNoop ? entry.name : []))),
  )
  const inFirst = new Set(collections[0]?.entries.map(({ name }) => name))
  return collections.flatMap((collection, index) =>
    collection.entries.flatMap((entry) => {
      const operation = operations.get(entry.name)!
      const fromLater = index === 0 ? entry.dependsOn.filter((name) => !inFirst.has(name)) : []
      return [
        ...entry.dependsOn.flatMap((name) => dependencyFaults(operation, operations.get(name)!)),
        ...noopFaults(operation, entry, everFlagged),
        ...fromLater.map((name) => `${entry.name} of the first collection depends on ${name} of a later one.`),
      ].map((message) => ({ ...placeOf(collection, entry), message }))
    }),
  )
}

function lifecycleWarnings({ order, operations, dependencies }: Catalogue): Problem[] {
  const services = new Set(order.map((name) => operations.get(name)!.service))
  return [...services].flatMap((service) =>
    LIFECYCLE.flatMap((action, index) => {
      const [name, before] = [`${service}_${action}`, `${service}_${LIFECYCLE[index - 1]}`]
      const dependsOn = dependencies.get(name)
      if (!dependsOn) return { message: `The service ${service} has no operation ${name}.` }
      return index === 0 || dependsOn.includes(before)
        ? []
        : { message: `${name} does not depend directly on ${before}.` }
    }),
  )
}

/** Breaches of TDP's conventions. None of them keeps a plan from being made. */
export function lint(catalogue: Catalogue): Problem[] {
  return [...entryWarnings(catalogue), ...lifecycleWarnings(catalogue)]
}
