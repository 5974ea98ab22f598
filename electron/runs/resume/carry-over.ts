import { newStep, runsAnsible, type Plan, type Step } from '../../../shared/plan.ts'
import { describeSettled } from '../../../shared/resume.ts'
import { listed } from '../../../shared/words.ts'
import type { NamedStep } from '../../planning/run-kind.ts'

/** A step of the run that is resumed, and what became of it. */
export interface PastStep {
  step: Step
  settled: Step['settled']
  /** Hosts that need not do it again. */
  spared: string[]
  started: boolean
  /** The run that a workflow's node launched. */
  childRunId?: number
}

interface Carried {
  step: Step
  differences: string[]
}

/** Ids may count positions, which an edit of the bundle shifts, so a step is known by its name and its turn among namesakes. */
function keysOf(steps: readonly NamedStep[]): string[] {
  const uses = new Map<string, number>()
  return steps.map(({ fold, title }) => {
    const name = JSON.stringify([fold, title])
    uses.set(name, (uses.get(name) ?? 0) + 1)
    return `${name} ${uses.get(name)}`
  })
}

/** For each step, what it was in the earlier run. */
export function counterparts(past: readonly PastStep[], steps: readonly NamedStep[]): (PastStep | undefined)[] {
  const byKey = new Map(keysOf(past.map(({ step }) => step)).map((key, index) => [key, past[index]!]))
  return keysOf(steps).map((key) => byKey.get(key))
}

const without = (hosts: string[], others: string[]): string[] => [...new Set(hosts).difference(new Set(others))]
const formerHosts = ({ step }: PastStep): string[] => [...step.hosts, ...(step.spared ?? [])]

function settle(step: Step, past: PastStep, settled: NonNullable<Step['settled']>): Carried {
  const { id, title, fold, needs, onFailure } = step
  const comparable = settled.skipReason === undefined && !past.step.settled && !step.hostsAtMost
  const missed = comparable ? without(step.hosts, formerHosts(past)) : []
  return {
    step: newStep({ id, title, fold, needs, onFailure, type: 'noop', settled, details: [describeSettled(settled)] }),
    differences: missed.length > 0 ? [`“${title}” is kept, so it does not run on ${listed(missed)}.`] : [],
  }
}

function changesOf({ title, hosts, details, type }: Step, past: PastStep): string[] {
  const [gained, lost] = [without(hosts, formerHosts(past)), without(formerHosts(past), hosts)]
  const novel = without(details, past.step.details)
  return [
    ...(gained.length > 0 ? [`“${title}” now also reaches ${listed(gained)}.`] : []),
    ...(lost.length > 0 ? [`“${title}” no longer reaches ${listed(lost)}.`] : []),
    ...(novel.length > 0 || type !== past.step.type ? [`“${title}” has changed. ${novel.join(' ')}`.trim()] : []),
  ]
}

function narrow(step: Step, past: PastStep, failedHosts: boolean): Carried {
  const { title } = step
  const hosts = without(step.hosts, past.spared)
  const whole = (why: string): Carried => ({
    step,
    differences: failedHosts && past.started ? [`“${title}” ${why}, so all of it runs again.`] : [],
  })
  if (!runsAnsible(step) || (step.type === 'ansible' && step.split === 'never'))
    return whole('cannot be limited to some hosts')
  if ((hosts.length === 0 && step.type === 'ansible') || hosts.length === step.hosts.length)
    return whole('is not known to have finished on any host')
  const spared = without(step.hosts, hosts)
  const buckets = step.buckets
    .map((bucket) => ({ ...bucket, hosts: without(bucket.hosts, spared) }))
    .filter((bucket) => bucket.hosts.length > 0)
  return {
    step: { ...step, hosts, buckets, spared },
    differences: [`“${title}” runs only on ${listed(hosts)}. It has finished on ${listed(spared)}.`],
  }
}

function carry(step: Step, past: PastStep | undefined, failedHosts: boolean): Carried {
  if (!past) return { step, differences: step.type === 'noop' ? [] : [`“${step.title}” is new.`] }
  if (past.settled) return settle(step, past, past.settled)
  const changes = changesOf(step, past)
  if (past.childRunId !== undefined && changes.length === 0) {
    const resumesChild = { runId: past.childRunId, failedHosts }
    return { step: { ...step, resumesChild }, differences: [`“${step.title}” goes on from run ${past.childRunId}.`] }
  }
  const narrowed = narrow(step, past, failedHosts)
  return { ...narrowed, differences: [...changes, ...narrowed.differences] }
}

/** A fresh plan of the same request, in which only what the earlier run left undone is work. */
export function carryOver(plan: Plan, runId: number, past: readonly PastStep[], failedHosts: boolean): Plan {
  const matches = counterparts(past, plan.steps)
  const carried = plan.steps.map((step, index) => carry(step, matches[index], failedHosts))
  const dropped = [...new Set(past).difference(new Set(matches))]
    .filter(({ step, settled }) => !settled && step.type !== 'noop')
    .map(({ step }) => `“${step.title}” is no longer in the plan.`)
  return {
    ...plan,
    steps: carried.map(({ step }) => step),
    resumes: { runId, differences: [...dropped, ...carried.flatMap(({ differences }) => differences)] },
  }
}
