import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { create as createTar } from 'tar'
import type { PluginReport } from '../../../../shared/contract/plugins.ts'
import { Refusal } from '../../../../shared/problem.ts'
import { byCodePoint } from '../../../../shared/words.ts'
import { copyFolder, listFolder } from '../../folder.ts'
import { topFolder, type Metadata } from '../model.ts'
import { readPlugin, type ReadPlugin } from '../read-plugin.ts'
import { runProgram } from './programs.ts'
import { indexRepositories } from './repositories.ts'
import { packRpm } from './rpm.ts'

const CHECKSUMS = 'checksums.sha1'

function requireFolder(folder: string): void {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Refusal('not-found', `There is no folder at ${folder}.`)
}

function reportOf({ plugin: { name, version, packageVersion }, warnings }: ReadPlugin): PluginReport {
  return { name, version, packageVersion, warnings }
}

/** Runs none of the plugin's code. */
export function checkPlugin(folder: string): PluginReport {
  requireFolder(folder)
  listFolder(folder)
  return reportOf(readPlugin(folder, 'refuse'))
}

async function runHook(cwd: string): Promise<void> {
  const hook = join(cwd, 'pre_build_hook')
  const isExecutable = ((statSync(hook, { throwIfNoEntry: false })?.mode ?? 0) & 0o111) !== 0
  if (isExecutable && existsSync(join(cwd, 'metadata.yaml')))
    await runProgram([hook], { cwd }, 'Check its first line, and save it with Unix line endings.')
}

function isPackageOf({ name }: Metadata, file: string): boolean {
  return new RegExp(`^${name}-\\d.*\\.(fp|noarch\\.rpm)$`).test(file)
}

function writeChecksums(source: string): void {
  const lines = listFolder(source)
    .filter(({ path, stats }) => stats.isFile() && path !== CHECKSUMS)
    .map(({ path }) => path)
    .sort(byCodePoint)
    .map(
      (path) =>
        `${createHash('sha1')
          .update(readFileSync(join(source, path)))
          .digest('hex')} ${path}\n`,
    )
  writeFileSync(join(source, CHECKSUMS), lines.join(''))
}

async function packArchive(source: string, folder: string, metadata: Metadata): Promise<string> {
  const prefix = topFolder(metadata)
  const members = readdirSync(source).map((name) => `./${name}`)
  await createTar({ file: join(folder, `${prefix}.fp`), cwd: source, prefix, gzip: true, portable: true }, members)
  return `${prefix}.fp`
}

/** The hook comes first, since it may fetch what the checks look for. Older packages go only once there is a new one. */
export async function buildPlugin(folder: string): Promise<PluginReport & { file: string }> {
  requireFolder(folder)
  await runHook(folder)
  const read = readPlugin(folder, 'refuse')
  const { plugin } = read
  const [workshop, source] = [join(folder, '.build'), join(folder, '.build', 'src')]
  rmSync(workshop, { recursive: true, force: true })
  mkdirSync(workshop)
  copyFolder(folder, source, (path) => !path.startsWith('.') && !isPackageOf(plugin, path))
  await indexRepositories(source, plugin)
  writeChecksums(source)
  const built = await (plugin.packageVersion === '1.0.0' ? packArchive : packRpm)(source, folder, plugin)
  for (const file of readdirSync(folder)) if (file !== built && isPackageOf(plugin, file)) rmSync(join(folder, file))
  return { ...reportOf(read), file: join(folder, built) }
}
