import { build, type BuildOptions } from 'esbuild'
import { globSync, rmSync } from 'node:fs'
import { basename } from 'node:path'

// `npm run build` builds everything; `npm run build -- node` or `-- renderer` builds one side.

const common: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node22',
  outdir: 'out',
  external: ['electron', 'better-sqlite3', '@napi-rs/keyring'],
  logLevel: 'warning',
}

async function buildNodeSide(): Promise<void> {
  for (const file of globSync('out/*.js')) rmSync(file)
  const workers = globSync('electron/**/*.worker.ts').map((file) => ({ in: file, out: basename(file, '.ts') }))
  await Promise.all([
    build({
      ...common,
      entryPoints: [
        { in: 'electron/app/main.ts', out: 'main' },
        { in: 'electron/cli/main.ts', out: 'cli' },
        ...workers,
      ],
      format: 'esm',
      splitting: true,
      // Bundled CommonJS libraries still require Node's own modules.
      banner: {
        js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
      },
    }),
    // A sandboxed preload script cannot be an ES module.
    build({ ...common, entryPoints: ['electron/app/preload.ts'], format: 'cjs', outExtension: { '.js': '.cjs' } }),
  ])
}

async function buildRenderer(): Promise<void> {
  const vite = await import('vite')
  await vite.build({ configFile: 'vite.config.ts', logLevel: 'warn' })
}

const side = process.argv[2]
if (side !== 'renderer') await buildNodeSide()
if (side !== 'node') await buildRenderer()
