import { expect, onTestFinished, test } from 'vitest'
import { runDocuments } from '../store/schema/runs.ts'
import { scratchStore } from '../store/testing/scratch-store.ts'
import { createRunner } from './runner.ts'
import { planWith } from './testing/plans.ts'

test('a run has its vault passwords while it lasts, and the store keeps none afterwards', async () => {
  const store = scratchStore()
  const seen = []
  const runner = await createRunner(store, {
    vaulted: {
      plan: (_, { vaultPasswords }) => ({
        plan: planWith({ only: { type: 'internal' } }),
        objectId: null,
        state: { vaultPasswords, plugins: { vaultPasswords } },
      }),
      prepare({ state }) {
        seen.push(state.vaultPasswords.prod)
        return { type: 'noop' }
      },
    },
  })
  onTestFinished(runner.close)
  const given = { kind: 'vaulted', vaultPasswords: { prod: 'vault-opener' } }
  await runner.ended(await runner.launch(given, { operator: null }))
  const { request, state } = store.db.select().from(runDocuments).get()!
  expect(seen).toEqual(['vault-opener'])
  expect(JSON.stringify([store.unseal(request), store.unseal(state)])).not.toContain('vault-opener')
})
