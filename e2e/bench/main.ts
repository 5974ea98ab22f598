import { readdirSync } from 'node:fs'
import { parseArgs } from 'node:util'
import type { Benchmark } from './harness.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    json: { type: 'boolean' },
    full: { type: 'boolean' },
    tiny: { type: 'boolean' },
    explain: { type: 'boolean' },
  },
})
const names = readdirSync(import.meta.dirname).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? [])
const [name = ''] = positionals
if (!names.includes(name)) {
  console.error(`Usage: npm run -s bench -- ${names.join('|')} [--json] [--full] [--explain]`)
  process.exit(2)
}

// A benchmark must leave nothing in a developer's keychain.
process.env.WINDLASS_KEY_STORE = 'file'
const { benchmark } = (await import(`./${name}.bench.ts`)) as { benchmark: Benchmark }
const report = { name, ...(await benchmark(values.tiny ? 'tiny' : values.full ? 'full' : 'default', values)) }
const rounded = (_key: string, item: unknown): unknown => (typeof item === 'number' ? Number(item.toFixed(3)) : item)
console.log(JSON.stringify(report, rounded, values.json ? undefined : 2))
