import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { collectionFiles, type Outline } from '../../electron/bundles/tdp/testing/collections.ts'
import { tdpCorpus, writeCorpusCollection } from '../../electron/bundles/tdp/testing/corpus.ts'
import { packageRoot } from '../../electron/platform/installation.ts'
import { interleaved, timed, type Benchmark } from './harness.ts'

const CORE_NODES = 196

/** As many nodes as the core collection, about as many edges, and a playbook for each. */
function generatedCollection(root: string): string[] {
  const nameOf = (index: number): string => `service${index >> 4}_part${index}_config`
  const outline: Outline = Object.fromEntries(
    Array.from({ length: CORE_NODES }, (_, index) => [
      nameOf(index),
      { hosts: 'worker', after: [1, 7, 16].filter((back) => back <= index).map((back) => nameOf(index - back)) },
    ]),
  )
  for (const [path, text] of Object.entries({
    ...collectionFiles(outline),
    'hosts.ini': '[worker]\nworker-[01:07]\n',
  })) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), text)
  }
  return ['--collection', root, '-i', join(root, 'hosts.ini')]
}

function coreCollection(parent: string): string[] {
  const root = writeCorpusCollection('tdp-collection', parent)
  return ['--collection', root, '-i', join(tdpCorpus, 'hosts.ini'), '-i', join(root, 'topology.ini')]
}

export const benchmark: Benchmark = async (size) => {
  const scratch = mkdtempSync(join(tmpdir(), 'windlass-bench-'))
  try {
    const real = existsSync(tdpCorpus)
    const args = ['plan', 'dag', '--json', ...(real ? coreCollection(scratch) : generatedCollection(scratch))]
    const plan = (): Buffer => execFileSync(join(packageRoot, 'scripts/windlass'), args, { stdio: 'pipe' })
    // The first start also builds the command and fills Node's compile cache.
    const { operations } = JSON.parse(plan().toString()) as { operations: unknown[] }
    if (operations.length !== CORE_NODES) throw new Error(`The plan has ${operations.length} rows.`)
    const medians = await interleaved({ tiny: 1, default: 21, full: 101 }[size], {
      plan: () => timed(plan),
      node: () => timed(() => execFileSync(process.execPath, ['-e', '0'])),
    })
    return {
      method: 'the whole process of `windlass plan dag` / `node -e 0`',
      ratio: medians.plan / medians.node,
      medians,
      collection: real ? 'tdp-collection, with playbooks that have no tasks' : 'generated',
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
