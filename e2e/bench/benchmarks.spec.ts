import { expect, test } from '@playwright/test'
import { execa } from 'execa'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'

for (const file of readdirSync(import.meta.dirname).filter((name) => name.endsWith('.bench.ts'))) {
  const name = file.replace('.bench.ts', '')
  test(`the ${name} benchmark runs`, async () => {
    const { stdout } = await execa(process.execPath, [join(import.meta.dirname, 'main.ts'), name, '--tiny', '--json'])
    expect(JSON.parse(stdout).ratio).toBeGreaterThan(0)
  })
}
