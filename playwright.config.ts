import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  globalSetup: './e2e/support/build.ts',
  reporter: [['list'], ['./e2e/support/playwright-tally.ts']],
  forbidOnly: process.env.CI === 'true',
  workers: 2,
  // Tests wait for real Ansible, whose pace depends on what else the machine is doing.
  timeout: 180_000,
  expect: { timeout: 30_000 },
})
