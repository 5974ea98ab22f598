import { Refusal } from '../../../shared/problem.ts'
import { listed } from '../../../shared/words.ts'
import { bundleRoot, getBundle } from '../../bundles/library.ts'
import type { Playbook, PlaybookFolder } from '../../bundles/playbooks/model.ts'
import type { BundleRow } from '../../store/schema/bundles.ts'
import type { Store } from '../../store/store.ts'

export function playbookFolder(store: Store, bundleId: number): PlaybookFolder & { bundle: BundleRow } {
  const bundle = getBundle(store, bundleId)
  if (bundle.kind !== 'playbooks') throw new Refusal('invalid', `${bundle.displayName} is not a playbook folder.`)
  return { ...(bundle.definition as PlaybookFolder), bundle }
}

/** With the root of its folder's immutable copy. */
export function findPlaybook(
  store: Store,
  { bundleId, playbook }: { bundleId: number; playbook: string },
): Playbook & { root: string } {
  const { playbooks, bundle } = playbookFolder(store, bundleId)
  const found = playbooks.find(({ path }) => path === playbook)
  if (found) return { ...found, root: bundleRoot(store, bundle) }
  throw new Refusal('not-found', `${bundle.displayName} holds no playbook ${playbook}.`, [
    { message: `It holds ${listed(playbooks.map(({ path }) => path))}.`, remedy: 'Choose one, or reload the folder.' },
  ])
}
