import type { BundleSummary } from '../../shared/contract/bundles.ts'
import type { Call } from '../../shared/contract/index.ts'
import { Refusal } from '../../shared/problem.ts'
import { listed } from '../../shared/words.ts'

/** By name, `name@version` or id. */
export async function findBundle(call: Call, wanted: string): Promise<BundleSummary> {
  const bundles = await call('bundles.list', {})
  const matches = bundles.filter(({ id, name, version }) => [name, `${name}@${version}`, String(id)].includes(wanted))
  if (matches.length === 1) return matches[0]!
  if (matches.length === 0)
    throw new Refusal('not-found', `No bundle is named ${wanted}. "windlass bundle list" names them.`)
  const choices = matches.map(({ id, name, version }) => `${name}@${version} (id ${id})`)
  throw new Refusal('invalid', `${wanted} could mean ${listed(choices)}. Name one of them.`)
}
