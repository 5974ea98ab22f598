import { newStep, type Edge, type Plan, type Step } from '../../../shared/plan.ts'

/** Steps by id, and edges written as `a>b` (on success), `a!b` (on failure) or `a*b` (always). */
export function planWith(steps: Record<string, Partial<Step>>, edges = ''): Plan {
  const conditions: Record<string, Edge['when']> = { '>': 'success', '!': 'failure', '*': 'always' }
  return {
    title: 'Test',
    clusterId: null,
    warnings: [],
    steps: Object.entries(steps).map(([id, fields]) => newStep({ id, title: id, type: 'ansible', ...fields })),
    edges: [...edges.matchAll(/(\w+)([>!*])(\w+)/g)].map(([, from, sign, to]) => ({
      from: from!,
      to: to!,
      when: conditions[sign!]!,
    })),
  }
}
