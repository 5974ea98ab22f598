import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{electron,renderer,shared,scripts,e2e}/**/*.test.ts'],
    reporters: ['default', './e2e/support/vitest-tally.ts'],
    // Tests never touch the developer's keychain.
    env: { WINDLASS_KEY_STORE: 'file' },
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Many tests start real Ansible, whose pace depends on what else the machine is doing.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
