import { launchRequest, type ActionRequest } from '../../../../shared/launch.ts'
import { toAnsibleJson, type Value } from '../../../../shared/value.ts'
import { consoleVault } from '../../../ansible/console-vault.ts'
import type { PlaybookJob } from '../../../ansible/playbook-job.ts'
import { decryptVault } from '../../../formats/vault.ts'
import { scratchFolder } from '../../../platform/testing/files.ts'
import type { Store } from '../../../store/store.ts'
import { actionKind } from '../action-kind.ts'

export const TEST_RUN_ID = 7
export const TEST_JOB_ID = 9

/** What each playbook of an action would be started with, without starting any. */
export async function preparedJobs(
  store: Store,
  request: Pick<ActionRequest, 'objectId' | 'action'> & Partial<ActionRequest>,
  privateDir = scratchFolder(),
): Promise<PlaybookJob[]> {
  const { plan, state } = await actionKind.plan(
    store,
    launchRequest.parse({ kind: 'action', ...request }) as ActionRequest,
  )
  const run = { store, id: TEST_RUN_ID, plan, state, saveState() {} }
  const work = await Promise.all(
    plan.steps.map(async (step) => actionKind.prepare(run, step, { id: TEST_JOB_ID, privateDir })),
  )
  return work.flatMap((item) => (item.type === 'ansible' ? [item.job] : []))
}

/** A value as a playbook reads it, less the `uuid` keys that the corpus predates. */
export function asRead(subject: Value): unknown {
  return JSON.parse(toAnsibleJson(subject), (key, item) => {
    if (key === 'uuid') return undefined
    return item?.__ansible_vault ? decryptVault(item.__ansible_vault, consoleVault.password) : item
  })
}
