import type { Call } from '../../shared/contract/index.ts'
import { Refusal } from '../../shared/problem.ts'
import { resourcePath } from '../platform/installation.ts'

/** The demo is built through the public contract, as an operator would build it. */
export interface Workshop {
  call: Call
  /** The folder below which the sandbox hosts keep their files. */
  sandbox: string
}

/** Tells the demo's clusters from an operator's own that bear the same name. */
export const DEMO_DESCRIPTION = 'Part of the demo. Its hosts are folders on this machine.'

export async function demoBundle({ call }: Workshop, folder: string, name: string, version: string): Promise<number> {
  const loaded = (await call('bundles.list', {})).find((bundle) => bundle.name === name && bundle.version === version)
  return (loaded ?? (await call('bundles.load', { path: resourcePath('demo', folder) }))).id
}

export async function findDemoCluster({ call }: Workshop, name: string): Promise<number | undefined> {
  const cluster = (await call('clusters.list', {})).find((candidate) => candidate.name === name)
  if (!cluster || cluster.description === DEMO_DESCRIPTION) return cluster?.id
  throw new Refusal(
    'conflict',
    `The demo needs the name ${name}, which one of your clusters has. Rename it, or use another data directory.`,
  )
}

/** Adds hosts whose tasks run on this machine. */
export async function addSandboxHosts({ call }: Workshop, clusterId: number, names: string): Promise<void> {
  const { createdIds, join } = await call('hosts.add', { clusterId, text: names })
  await call('connections.set', { hostIds: [...createdIds, ...join.map(({ id }) => id)], changes: { local: true } })
}

/** `wanted` gives the hosts of each `service.component`. */
export async function mapComponents(
  { call }: Workshop,
  clusterId: number,
  wanted: Record<string, string[]>,
): Promise<void> {
  const { components, hosts } = await call('mapping.get', { clusterId })
  const add = components.flatMap(({ id: componentId, key }) =>
    hosts.filter(({ name }) => wanted[key]?.includes(name)).map(({ id: hostId }) => ({ componentId, hostId })),
  )
  await call('mapping.save', { clusterId, delta: { add, remove: [] } })
}
