import type { Benchmark } from './harness.ts'
import { againstStock } from './hosts/contest.ts'
import { createCluster, tdpSite } from './hosts/tdp-site.ts'
import type { Workload } from './hosts/trial.ts'

const SLICE = 24
const CHANGED_FILE = 'hdfs/hdfs_datanode.yml'

export const benchmark: Benchmark = async (size, options) => {
  const site = tdpSite(size)
  let rows = 0
  const workload: Workload = {
    hosts: site.hosts,
    async prepare(call, folder) {
      const { clusterId, workOf } = await createCluster(call, site, folder)
      await call('status.adopt', { clusterId })
      const address = { clusterId, file: CHANGED_FILE }
      const { text } = await call('variables.reveal', address)
      await call('variables.save', { ...address, text: `${text}\nexample_change: 1\n` })
      const work = await workOf({ type: 'reconfigure', first: size === 'full' ? undefined : SLICE })
      rows = work.commands.length
      return work
    },
  }
  const method = `tdp-lib's rows, serial and stock ÷ Windlass, after a change to ${CHANGED_FILE}`
  return { ...(await againstStock(method, workload, size, options)), rows }
}
