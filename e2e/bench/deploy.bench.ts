import type { Benchmark } from './harness.ts'
import { againstStock } from './hosts/contest.ts'
import { createCluster, tdpSite } from './hosts/tdp-site.ts'
import type { Workload } from './hosts/trial.ts'

const SLICE = 12

export const benchmark: Benchmark = async (size, options) => {
  const site = tdpSite(size)
  let operations: string[] = []
  const workload: Workload = {
    hosts: site.hosts,
    async prepare(call, folder) {
      const cluster = await createCluster(call, site, folder)
      const all = (await cluster.rowsOf({ type: 'dag' })).map(({ operation }) => operation)
      operations = size === 'full' ? all : all.slice(0, SLICE)
      const slice = { filter: `(${operations.join('|')})$`, filterType: 'regex' } as const
      return cluster.workOf({ type: 'dag', ...(size !== 'full' && slice) })
    },
  }
  const report = await againstStock('serial stock Ansible ÷ Windlass, deploying', workload, size, options)
  return { ...report, operations: operations.length }
}
