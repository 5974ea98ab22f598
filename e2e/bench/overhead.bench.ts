import { PERSISTENT_SSH } from '../../electron/ansible/ssh/layout.ts'
import type { Outline } from '../../electron/bundles/tdp/testing/collections.ts'
import type { Benchmark } from './harness.ts'
import { contest, roundTripFor } from './hosts/contest.ts'
import { createCluster, generatedSite } from './hosts/tdp-site.ts'
import type { Workload } from './hosts/trial.ts'

const SIZES = { tiny: [2, 1], default: [30, 2], full: [30, 7] } as const

const SAME_SETTINGS = {
  ANSIBLE_PIPELINING: 'true',
  ANSIBLE_PYTHON_INTERPRETER: 'auto_silent',
  ANSIBLE_SSH_ARGS: PERSISTENT_SSH,
}

/** `raw` is the cheapest task that reaches a host, so it hides the least. */
function chainOf(steps: number): Outline {
  const nameOf = (index: number): string => `chain_step${index}_config`
  return Object.fromEntries(
    Array.from({ length: steps }, (_, index) => [
      nameOf(index),
      { hosts: 'worker', after: index > 0 ? [nameOf(index - 1)] : [], tasks: [{ raw: `echo ${index} >> ~/history` }] },
    ]),
  )
}

export const benchmark: Benchmark = async (size) => {
  const [steps, rounds] = SIZES[size]
  const site = generatedSite(chainOf(steps))
  const workload: Workload = {
    hosts: site.hosts,
    prepare: async (call, folder) => (await createCluster(call, site, folder)).workOf({ type: 'dag' }),
  }
  const roundTripMs = roundTripFor(size)
  const result = await contest(workload, rounds, {
    windlass: ['windlass', roundTripMs],
    loop: [SAME_SETTINGS, roundTripMs],
  })
  return {
    method: 'Windlass ÷ a shell loop with the same Ansible settings, on a chain of trivial steps',
    ratio: result.medians.windlass! / result.medians.loop!,
    roundTripMs,
    ...result,
    steps,
  }
}
