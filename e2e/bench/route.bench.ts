import { execa } from 'execa'
import assert from 'node:assert/strict'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { packageRoot } from '../../electron/platform/installation.ts'
import type { RoutedHosts } from '../../electron/planning/routing/buckets.ts'
import { interleaved, timed, type Benchmark, type Side } from './harness.ts'

const SIZES = { tiny: [200, 20, 1], default: [20_000, 500, 3], full: [20_000, 500, 7] } as const
const CHILDREN_PER_GROUP = 4

/** A tree of groups, a third of which set the variable. Each host is in one group, and a few set it themselves. */
function inventoryText(hosts: number, groups: number): string {
  const numbers = (count: number): number[] => Array.from({ length: count }, (_, index) => index)
  const members = Map.groupBy(numbers(hosts), (host) => host % groups)
  const children = Map.groupBy(numbers(groups).slice(1), (group) => Math.floor((group - 1) / CHILDREN_PER_GROUP))
  return numbers(groups)
    .flatMap((group) => [
      `[group${group}]`,
      ...members.get(group)!.map((host) => `host${host}.example.org${host % 97 === 0 ? ' zone=own' : ''}`),
      `[group${group}:children]`,
      ...(children.get(group) ?? []).map((child) => `group${child}`),
      ...(group % 3 === 1 ? [`[group${group}:vars]`, `zone=zone${group % 16}`] : []),
    ])
    .join('\n')
}

function assertSameRoutes(ours: string, theirs: string, hosts: number): void {
  const { buckets } = JSON.parse(ours) as { buckets: RoutedHosts[] }
  const { hostvars } = (JSON.parse(theirs) as { _meta: { hostvars: Record<string, { zone?: string }> } })._meta
  assert.equal(buckets.flatMap((bucket) => bucket.hosts).length, hosts)
  for (const bucket of buckets)
    for (const host of bucket.hosts) assert.equal(hostvars[host]?.zone ?? null, bucket.group)
}

export const benchmark: Benchmark = async (size) => {
  const [hosts, groups, rounds] = SIZES[size]
  const folder = mkdtempSync(join(tmpdir(), 'windlass-bench-'))
  try {
    const source = join(folder, 'hosts.ini')
    writeFileSync(source, inventoryText(hosts, groups))
    const outputs = { windlass: '', ansible: '' }
    const side =
      (name: keyof typeof outputs, file: string, args: string[]): Side =>
      () =>
        timed(async () => (outputs[name] = (await execa(file, [...args, '-i', source], { stdin: 'ignore' })).stdout))
    const windlass = side('windlass', join(packageRoot, 'scripts/windlass'), ['route', '--var', 'zone', '--json'])
    // The first start may build the command.
    await windlass()
    const medians = await interleaved(rounds, { windlass, ansible: side('ansible', 'ansible-inventory', ['--list']) })
    assertSameRoutes(outputs.windlass, outputs.ansible, hosts)
    return {
      method: 'ansible-inventory --list ÷ windlass route, whole process, on one INI inventory',
      ratio: medians.ansible / medians.windlass,
      medians,
      hosts,
      groups,
      rounds,
    }
  } finally {
    rmSync(folder, { recursive: true })
  }
}
